#include "mazemark/rows.hpp"

#include <fmt/compile.h>

#include "mazemark/file_id.hpp"

namespace mazemark {
namespace {

/// The settings that an id spells out. A file has none.
struct Origin {
  std::string_view generator;
  std::string_view density;
  std::string_view endpoints;
  std::string_view seed;
};

Origin origin_of(std::string_view id) {
  if (is_file_id(id)) return {"", "", "", ""};
  const auto parts = split(id, "/");
  return {parts[0], parts[2] == "native" ? "" : parts[2], parts[3], parts[4].substr(1)};
}

void append_field(std::string& csv, std::string_view text) {
  csv += ',';
  csv += text;
}

void append_count(std::string& csv, std::optional<std::uint64_t> count) {
  csv += ',';
  if (!count) return;
  const fmt::format_int digits(*count);
  csv.append(digits.data(), digits.size());
}

}  // namespace

std::string results_header() {
  return fmt::format(
      "maze,{},solver,status,path_length,optimal_length,visited,expanded,peak_frontier,time_ns\n",
      maze_header);
}

std::string maze_columns(const Maze& maze) {
  const auto& [grid, start, goal, moves] = maze.instance;
  const Origin origin = origin_of(maze.id);
  return fmt::format(FMT_COMPILE("{},{},{},{},{},{},{},{:.6f},{},{},{},{}"), origin.generator,
                     grid->width(), grid->height(), origin.density, origin.seed, origin.endpoints,
                     direction_count(moves), grid->wall_fraction(), start.row, start.col, goal.row,
                     goal.col);
}

void append_rows(std::string& csv, const Maze& maze, const Lineup& lineup, const Results& results) {
  const auto length = [&](std::optional<Cost> cost) {
    return cost ? to_string(*cost, maze.instance.moves) : "";
  };
  const std::string columns = maze_columns(maze);
  const std::string optimal = length(results.optimal);
  for (std::size_t i = 0; i < lineup.solvers.size(); ++i) {
    const auto& [solution, verdict, time_ns, trace] = results.by_solver[i];
    const bool finished = verdict.status != Status::timeout && verdict.status != Status::crashed;
    csv += maze.id;
    append_field(csv, columns);
    append_field(csv, lineup.solvers[i].label());
    append_field(csv, to_string(verdict.status));
    append_field(csv, length(verdict.cost));
    append_field(csv, optimal);
    append_count(csv, solution.counts.visited);
    append_count(csv, solution.counts.expanded);
    append_count(csv, solution.counts.peak_frontier);
    append_count(csv, finished ? std::optional(time_ns) : std::nullopt);
    csv += '\n';
  }
}

}  // namespace mazemark
