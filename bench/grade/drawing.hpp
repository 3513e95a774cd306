// Finds the copies of a maze that a program has printed, as characters, columns or lists.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "mazemark/instance.hpp"

namespace mazemark {

/// A cell's symbol is its character. A number of several digits has one beyond Unicode.
using Symbol = char32_t;

std::optional<std::uint32_t> number_shown_by(Symbol symbol);

/// These are the last rows of an output, as one layout reads them.
struct Sheet {
  std::vector<std::u32string> rows;
  /// A drawing of the maze may begin at each of these rows. In a maze without walls, a heading can
  /// pass for a row, so they may overlap.
  std::vector<std::size_t> tops;
};

/// Gives a sheet for each layout in which the output has a drawing of the maze.
std::vector<Sheet> sheets_in(std::string_view output, const Instance& maze);

}  // namespace mazemark
