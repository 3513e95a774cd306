// What a maze keeps of the file that it came from. Reading the file is the work of `formats`.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "mazemark/cell.hpp"

namespace mazemark {

/// Lines are counted from 1, and both ends are included.
struct LineRange {
  std::size_t first = 1;
  std::size_t last = SIZE_MAX;

  [[nodiscard]] bool contains(std::size_t line) const { return first <= line && line <= last; }
};

/// "N" or "FIRST..LAST"
std::string to_string(LineRange lines);

inline constexpr std::string_view numbers_as_costs = "numbers";

/// What the user says about a file, over what the file says.
struct ReadOptions {
  std::optional<Cell> start{};
  std::optional<Cell> goal{};
  /// These characters are walls, and all others are floor or marks.
  std::string wall{};
  /// This is the start's character, then the goal's.
  std::string marks{};
  /// The maze, or the queries that are wanted, are on these lines. An array counts its mazes so.
  std::optional<LineRange> lines{};
  /// A scenario's maps are also sought here.
  std::string map_folder{};
  /// A picture is taken whole, as a corpus stores it.
  bool keeps_margins = false;
  /// This is `numbers_as_costs`, or a legend such as "S=2,T=1.5". It is empty for flat ground.
  std::string costs{};
  /// This is false where the maze's own ends say little or go unused, as when queries are drawn.
  bool expects_path = true;

  /// The options that are set, as `set_read_option` takes them.
  [[nodiscard]] std::vector<std::pair<std::string, std::string>> settings() const;
};

/// What a scenario says of a query, beyond its endpoints.
struct ScenarioFacts {
  /// This is the map's file name, without its folder.
  std::string map;
  std::optional<std::uint64_t> bucket;
  /// A cost of 0 between different cells means that the goal cannot be reached.
  std::optional<double> published_cost;
};

/// Whether a scenario's cost is the lowest, as nearly as such files are rounded.
bool agrees_with_published(double published, std::optional<double> lowest);

}  // namespace mazemark
