// What each symbol of a typed maze stands for.
#pragma once

#include "doubt.hpp"
#include "heading.hpp"
#include "symbols.hpp"

namespace mazemark::formats {

struct Legend {
  Symbols walls{};
  /// A symbol is floor until it is found to be something else.
  Symbols floor{};
  Symbols starts{};
  Symbols goals{};
};

/// Infers the legend, as far as the options leave it open, and applies what is stated around the
/// table.
Sketch read_table(Table table, const ReadOptions& options, const Body& around);

/// Moves the symbols that mark the ends out of the floor.
void find_marks(Legend& legend, const ReadOptions& options);

/// Pacman's dots are its goals, and its capsules and ghosts are floor. Says whether it is one.
bool translate_pacman(std::vector<Row>& rows);

/// Gives the sketch that a legend makes of the table.
using Sketcher = std::function<Sketch(const Legend&)>;

/// Throws Doubt unless one choice of walls, among the legend's floor, stands alone.
Sketch with_likeliest_walls(Legend legend, const ReadOptions& options, const Sketcher& sketcher);

}  // namespace mazemark::formats
