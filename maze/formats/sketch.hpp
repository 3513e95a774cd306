// What every reader makes of a file, before endpoints are settled.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "mazemark/errors.hpp"
#include "mazemark/formats.hpp"
#include "mazemark/lines.hpp"

namespace mazemark::formats {

inline constexpr std::size_t npos = std::string_view::npos;

using Lines = std::span<const Line>;

template <class... Args>
InputError error_at(std::size_t line, fmt::format_string<Args...> cause, Args&&... args) {
  return InputError("line {}: {}", line, fmt::format(cause, std::forward<Args>(args)...));
}

template <class... Args>
[[noreturn]] void fail(std::size_t line, fmt::format_string<Args...> cause, Args&&... args) {
  throw error_at(line, cause, std::forward<Args>(args)...);
}

/// Names the whole character that starts at `text[column]`.
InputError unknown_character(std::size_t line, std::string_view text, std::size_t column,
                             std::string_view expected);

/// The cell is spelt as `--start` and `--goal` take it.
std::string setting_of(Cell cell);

/// One row, with a byte for each cell.
struct Row {
  std::size_t line = 0;
  std::string cells;
};

struct Sketch {
  Grid grid;
  std::optional<Cell> start{};
  std::vector<Cell> goals{};
  /// This holds the line that each row came from. A picture has none.
  std::vector<std::size_t> row_lines{};
  /// The file has thin walls between rooms, and the grid is the carved maze of those.
  bool has_thin_walls = false;
  /// Its walls are obstacles in a field, so gaps in its border are no doors.
  bool prefers_corners = false;
  /// These tell the user how the file was read.
  std::vector<std::string> notes{};
  /// This tells where the start and the goals come from.
  std::string marked_by = "marked in the file";

  /// Whether the file or the user tells both ends, so that neither has to be guessed.
  [[nodiscard]] bool has_ends(const ReadOptions& options) const {
    return (options.start || start) && (options.goal || !goals.empty());
  }
};

void require_even_rows(std::span<const Row> rows);

/// The rows are spelt in `#`, `.`, `S` and `G`. Refuses ragged rows and a second start.
Sketch sketch_of(std::span<const Row> rows);

/// The open cells of the border, in runs that may go round a corner. The run with the first cell in
/// reading order comes first, and each is in reading order.
std::vector<std::vector<Cell>> border_gaps(const Grid& grid);

/// Endpoints come from the options, else the marks, else the first rule that fits. A note says
/// which.
Instance settle_endpoints(Sketch& sketch, const ReadOptions& options);

}  // namespace mazemark::formats
