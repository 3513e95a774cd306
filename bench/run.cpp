#include "mazemark/run.hpp"

#include <cmath>

#include "mazemark/rows.hpp"
#include "results_file.hpp"

namespace mazemark {
namespace {

/// What a batch of mazes adds to the run.
struct Harvest {
  std::string csv;
  std::vector<std::string> warnings;
  RunTally tally;
};

void compare_with_published(Harvest& harvest, const Maze& maze, std::optional<Cost> optimal) {
  constexpr double tolerance = 0.006;  // some scenarios round to two decimals
  const double published = *maze.published_cost;
  const bool said_unreachable = published == 0 && maze.instance.start != maze.instance.goal;
  ++harvest.tally.published;
  if (optimal ? std::abs(optimal->value() - published) <= tolerance : said_unreachable) return;
  ++harvest.tally.published_otherwise;
  harvest.warnings.push_back(fmt::format(
      "{}: the file's cost is {}, but {}", maze.id, published,
      optimal ? "the lowest is " + to_string(*optimal, maze.instance.moves) : "there is no path"));
}

void record(Harvest& harvest, const Maze& maze, const RunRequest& request, const Results& results) {
  const Lineup& lineup = request.lineup;
  append_rows(harvest.csv, maze, lineup, results);
  harvest.tally.rows += lineup.solvers.size();
  if (maze.published_cost) compare_with_published(harvest, maze, results.optimal);
  for (std::size_t i = 0; i < lineup.solvers.size(); ++i) {
    const Verdict& verdict = results.by_solver[i].verdict;
    if (is_failure(verdict.status)) ++harvest.tally.failed_rows;
    if (verdict.reason.empty()) continue;
    harvest.warnings.push_back(fmt::format(
        "{}: {}: {}. Replay: {} solve --maze {} --moves {} {}", lineup.solvers[i].label(),
        to_string(verdict.status), verdict.reason, request.program, maze.id,
        direction_count(maze.instance.moves), lineup.options_for(i)));
  }
}

Selection selection_of(const RunRequest& request) {
  return request.shard.value_or(Shard{}).selection();
}

RunTally write_rows(Mazes& mazes, Selection selection, const RunRequest& request,
                    const Listener& listener, ResultsFile& file) {
  const Parallelism& parallelism = request.parallelism;
  std::vector<std::optional<Referee>> referees(parallelism.threads);
  RunTally tally;
  const auto work = [&](std::span<const PendingMaze> batch, unsigned worker) -> Commit {
    Referee& referee =
        referees[worker] ? *referees[worker] : referees[worker].emplace(request.lineup);
    Harvest harvest;
    for (const PendingMaze& pending : batch) {
      const Maze maze = pending.load();
      record(harvest, maze, request,
             referee.judge(maze.instance, pending.index / selection.stride));
      // Idle threads must not each keep the memory of a huge maze.
      if (pending.cells * parallelism.threads > parallelism.cells_in_flight)
        referee.release_memory();
    }
    return [&, harvest = std::move(harvest)] {
      file.write(harvest.csv);
      for (const std::string& warning : harvest.warnings) listener.warn(warning);
      tally += harvest.tally;
    };
  };
  process_in_order(mazes, selection, parallelism, listener, work);
  return tally;
}

}  // namespace

void RunTally::operator+=(const RunTally& other) {
  rows += other.rows;
  failed_rows += other.failed_rows;
  published += other.published;
  published_otherwise += other.published_otherwise;
}

Manifest manifest_for(const Mazes& mazes, const RunRequest& request) {
  request.lineup.require_support(mazes.moves);
  const std::uint64_t rows =
      selection_of(request).count_in(mazes.size()) * request.lineup.solvers.size();
  Manifest manifest = start_manifest(request.destination.path.value_or(""), mazes, rows,
                                     request.parallelism.threads);
  request.lineup.describe(manifest.plan);
  if (request.shard) manifest.plan["shard"] = request.shard->text();
  return manifest;
}

RunTally run(Mazes& mazes, const RunRequest& request, const Listener& listener) {
  ResultsFile file(request.destination, manifest_for(mazes, request), mazes.files);
  Selection selection = selection_of(request);
  RunTally tally;
  if (request.destination.if_exists == Output::IfExists::keep) {
    tally = file.take_up(mazes, selection);
  } else {
    file.start();
  }
  for (const std::string& caveat : mazes.caveats) listener.warn(caveat);
  tally += write_rows(mazes, selection, request, listener, file);
  file.finish();
  return tally;
}

}  // namespace mazemark
