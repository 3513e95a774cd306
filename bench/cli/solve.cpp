#include "console.hpp"
#include "shared_options.hpp"
#include "solve_output.hpp"

namespace mazemark::cli {
namespace {

struct Subject {
  /// What was read, for the user to see.
  std::string origin;
  Instance instance;
};

Subject rebuild(const std::string& id, const ReadOptions& overrides, const Catalogues& catalogues) {
  if (overrides.wall) throw InputError("--wall is for maze files, not for generated mazes");
  const auto [settings, draw] = parse_maze_id(id, catalogues.generators);
  const Recipe recipe(settings);
  Instance instance = recipe.build(draw);
  instance.start = overrides.start.value_or(instance.start);
  instance.goal = overrides.goal.value_or(instance.goal);
  require_open_endpoints(instance);
  return {recipe.id(draw), instance};
}

Subject read(const std::string& path, const ReadOptions& options) {
  const MazeFile file = parse_mazes(read_file(path), path, options);
  return {fmt::format("{} ({})", path, file.format), file.queries.front().instance};
}

Subject subject_of(const Options& options, const Catalogues& catalogues) {
  const auto files = options.all(positional);
  if (files.size() + options.all("maze").size() != 1) {
    throw InputError("give one maze: a file, '-' for standard input, or --maze ID");
  }
  const InputOptions input = input_options_from(options);
  Subject subject = files.empty() ? rebuild(options.text("maze"), input.read, catalogues)
                                  : read(files.front(), input.read);
  subject.instance.moves = input.moves.value_or(subject.instance.moves);
  return subject;
}

ExitStatus exit_status_of(const Lineup& lineup, const Results& results) {
  ExitStatus status = exit_no_path;
  for (std::size_t i = 0; i < lineup.solvers.size(); ++i) {
    const Verdict& verdict = results.by_solver[i].verdict;
    if (!verdict.reason.empty()) {
      log_warning(fmt::format("{}: {}: {}", lineup.solvers[i].label(), to_string(verdict.status),
                              verdict.reason));
    }
    if (is_failure(verdict.status)) status = exit_failed;
    if (verdict.status == Status::found && status != exit_failed) status = exit_done;
  }
  return status;
}

ExitStatus execute(const Options& options, const Catalogues& catalogues) {
  const bool wants_json = parse_name(options.text("format"), "format", {"text", "json"}) == 1;
  const Lineup lineup = lineup_from(options, catalogues);
  const auto [origin, instance] = subject_of(options, catalogues);
  lineup.require_support({instance.moves});

  Referee referee(lineup);
  const Results results = referee.judge(instance);
  print(wants_json ? as_json(instance, lineup, results)
                   : as_text(origin, instance, lineup, results));
  return exit_status_of(lineup, results);
}

}  // namespace

Command solve_command(const Catalogues& catalogues) {
  return {.name = "solve",
          .synopsis = "(FILE | - | --maze ID) [OPTIONS]",
          .summary = "Solve one maze and show each solver's path and counts",
          .options = {{"Maze and output",
                       {{"maze", "ID", "rebuild the maze of a CSV row"},
                        {"format", "NAME", "text, or json for one object a line", "text"}}},
                      file_options(),
                      solver_options(catalogues)},
          .examples = {"maze.txt",
                       "--maze kruskal/21x11/native/corners/s1/n0 --solver bfs --format json"},
          .run = execute};
}

}  // namespace mazemark::cli
