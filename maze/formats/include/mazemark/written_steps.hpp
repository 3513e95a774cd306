// The ways in which programs and language models write a path.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "mazemark/instance.hpp"

namespace mazemark {

enum class StepForm : std::uint8_t {
  /// "(4, 5)", "[4 5]" or "[4][5]"
  bracketed_cell,
  /// "4 5", "4,5", "r4c5" or "row 4 col 5", also as the keys of JSON
  bare_cell,
  /// These are the last two numbers of a line, as in a table or after words of any language.
  cell_ending_line,
  /// "up", "north x2", "two steps left" or {"direction": "up", "steps": 2}
  word,
  /// "UUL", "uul", "N2 W", "U^2" or "2U"
  letter,
  /// "↑" or "← x3"
  arrow,
};

constexpr bool has_cells(StepForm form) { return form <= StepForm::cell_ending_line; }

struct WrittenStep {
  /// These are its first byte in the text, and the byte after its last.
  std::size_t begin = 0;
  std::size_t end = 0;
  /// This is a cell or a move, as the form has it.
  Cell value{};
  std::optional<int> count{};
  /// A move may name the cell that it leads to, in place of a count.
  std::optional<Cell> target{};
  /// A count in brackets may be that of the whole path, if this is its last move.
  bool may_be_total = false;
};

/// Takes out colours, and gives LaTeX, superscripts and wide punctuation the plain spellings
/// that the readers below expect.
std::string plain_text(std::string_view text);

/// Gives all that look like steps, in order. Which of them make the answer is for the caller to
/// say. It stops once it has `most`.
std::vector<WrittenStep> steps_in(std::string_view text, StepForm form, bool has_diagonals = false,
                                  std::size_t most = SIZE_MAX);

struct WrittenPath {
  StepForm form;
  std::vector<WrittenStep> steps;
};

/// Reads a text that is nothing but steps of one form, and the signs that part them.
std::optional<WrittenPath> sole_path_in(std::string_view text, bool has_diagonals);

/// Follows moves from the start, up to the first that leaves the maze. Counts that would walk far
/// more cells than the maze and the text have give nothing.
std::optional<Path> walk_by(std::span<const WrittenStep> moves, const Instance& maze);

/// Adds the cells between waypoints that lie on a line of like moves. Any other gap stays.
Path walk_between(std::span<const Cell> waypoints, const Instance& maze);

}  // namespace mazemark
