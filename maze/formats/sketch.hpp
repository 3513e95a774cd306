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

using Lines = std::span<const Line>;

template <class... Args>
[[noreturn]] void fail(std::size_t line, fmt::format_string<Args...> cause, Args&&... args) {
  throw InputError("line {}: {}", line, fmt::format(cause, std::forward<Args>(args)...));
}

/// Names the whole character that starts at `text[column]`.
[[noreturn]] void fail_on_character(std::size_t line, std::string_view text, std::size_t column,
                                    std::string_view expected);

bool is_start_letter(char symbol);
bool is_goal_letter(char symbol);

/// One row in the common spelling: `#`, `.`, and start and goal letters.
struct Row {
  std::size_t line = 0;
  std::string cells;
};

struct Sketch {
  Grid grid;
  std::optional<Cell> start{};
  std::vector<Cell> goals{};
  /// The line that each row came from; empty for a picture.
  std::vector<std::size_t> row_lines{};
};

/// Refuses ragged rows and a second start.
Sketch sketch_of(std::span<const Row> rows);

/// Endpoints come from the options, else the marks, else the first and last open cell.
Instance settle_endpoints(Sketch sketch, const ReadOptions& options);

}  // namespace mazemark::formats
