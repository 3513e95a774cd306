// Reading and writing maze files. Readers tell formats apart by content.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "mazemark/instance.hpp"

namespace mazemark {

/// What the user says about a file, over what the file says.
struct ReadOptions {
  std::optional<Cell> start{};
  std::optional<Cell> goal{};
  /// The digit that means wall in a 0/1 matrix.
  std::optional<int> wall{};
};

struct Query {
  Instance instance;
  /// Its line in a file that lists queries; 0 where the file is one maze.
  std::size_t line = 0;
  /// As a scenario states it: 0 between different cells means unreachable.
  std::optional<double> published_cost{};
};

struct MazeFile {
  std::string format;
  std::vector<Query> queries{};
  /// The other files that were read for it.
  std::vector<std::string> maps{};
  /// Why each row of a scenario that cannot be run was left out.
  std::vector<std::string> unusable_rows{};
};

/// All of a file, or of standard input for "-".
std::string read_file(const std::string& path);

/// Throws InputError with the path, the line and the cause.
MazeFile parse_mazes(std::string_view bytes, const std::string& path, const ReadOptions& options);

/// Throws InputError unless the start and the goal are open cells.
void require_open_endpoints(const Instance& instance);

/// One row as `#` and `.`.
std::string draw_row(const Grid& grid, int row);

std::string write_text(const Instance& instance);
std::string write_matrix(const Grid& grid);

}  // namespace mazemark
