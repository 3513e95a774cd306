// The ways in which programs and language models write one step of a path.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "mazemark/cell.hpp"

namespace mazemark {

enum class StepForm : std::uint8_t {
  /// "(4, 5)", "[4 5]" or "[4][5]"
  bracketed_cell,
  /// "4 5", "4,5" or "row 4 col 5", also as the keys of JSON
  bare_cell,
  /// These are the last two numbers of a line, as in a table or after words of any language.
  cell_ending_line,
  /// "up", "north x2" or "two steps left"
  word,
  /// "UUL", "N2 W" or "2U"
  letter,
  /// "↑" or "← x3"
  arrow,
};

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

/// Gives all that look like steps, in order. Which of them make the answer is for the caller to
/// say.
std::vector<WrittenStep> steps_in(std::string_view text, StepForm form, bool has_diagonals = false);

}  // namespace mazemark
