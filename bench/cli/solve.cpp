#include <algorithm>

#include "console.hpp"
#include "mazemark/file_id.hpp"
#include "mazemark/output.hpp"
#include "mazemark/picture.hpp"
#include "shared_options.hpp"
#include "solve_output.hpp"

namespace mazemark::cli {
namespace {

struct Subject {
  /// What was read, for the user to see.
  std::string origin;
  Instance instance;
  std::vector<std::string> files{};
};

Subject rebuild(const std::string& id, const ReadOptions& overrides, const Catalogues& catalogues) {
  const auto [settings, draw] = parse_maze_id(id, catalogues.generators);
  const Recipe recipe(settings);
  Instance instance = recipe.build(draw);
  instance.start = overrides.start.value_or(instance.start);
  instance.goal = overrides.goal.value_or(instance.goal);
  require_open_endpoints(instance);
  return {recipe.id(draw), instance};
}

Subject read(const FileId& id) {
  const MazeFile file = parse_mazes(read_file(id.path), id.path, id.options);
  if (id.line == 0 && file.queries.size() > 1) {
    throw InputError(
        "{} holds {} queries; choose one with --line, from {} on, or give the file to run", id.path,
        file.queries.size(), file.queries.front().line);
  }
  const auto query =
      id.line == 0 ? file.queries.begin() : std::ranges::find(file.queries, id.line, &Query::line);
  if (query == file.queries.end())
    throw InputError("{} has no usable query on line {}", id.path, id.line);
  return {fmt::format("{} ({})", id.path, file.format), query->instance, {id.path}};
}

/// Options on the command line win over those in the id.
FileId with_options(FileId id, const Options& options, const ReadOptions& given) {
  if (options.given("line")) id.line = parse_whole(options.text("line"), "--line", 1);
  if (given.start) id.options.start = given.start;
  if (given.goal) id.options.goal = given.goal;
  if (given.wall) id.options.wall = given.wall;
  return id;
}

Subject subject_of(const Options& options, const Catalogues& catalogues) {
  const auto files = options.all(positional);
  if (files.size() + options.all("maze").size() != 1) {
    throw InputError("give one maze: a file, '-' for standard input, or --maze ID");
  }
  const InputOptions input = input_options_from(options);
  const std::string id = files.empty() ? options.text("maze") : to_string(FileId{files.front()});
  if (!is_file_id(id) && (options.given("wall") || options.given("line"))) {
    throw InputError("--wall and --line are for maze files, not for generated mazes");
  }
  Subject subject = is_file_id(id) ? read(with_options(parse_file_id(id), options, input.read))
                                   : rebuild(id, input.read, catalogues);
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

std::optional<PictureKind> picture_kind(const Options& options) {
  const std::string path = options.given("picture") ? lower_case(options.text("picture")) : "";
  if (path.ends_with(".svg"))
    return options.given("animate") ? PictureKind::animated_svg : PictureKind::svg;
  if (options.given("animate")) throw InputError("--animate needs --picture FILE.svg");
  if (path.ends_with(".png")) return PictureKind::png;
  if (!path.empty()) throw InputError("--picture must end in .png or .svg");
  return std::nullopt;
}

ExitStatus execute(const Options& options, const Catalogues& catalogues) {
  const bool wants_json = parse_name(options.text("format"), "format", {"text", "json"}) == 1;
  const auto kind = picture_kind(options);
  Lineup lineup = lineup_from(options, catalogues);
  lineup.is_traced = kind.has_value();
  const auto [origin, instance, files] = subject_of(options, catalogues);
  lineup.require_support({instance.moves});
  if (kind) require_not_an_input(options.text("picture"), files);

  Referee referee(lineup);
  std::optional<Output> picture;
  if (kind)
    picture.emplace(options.text("picture"),
                    options.given("force") ? Output::IfExists::replace : Output::IfExists::refuse);
  const Results results = referee.judge(instance);
  if (kind) picture->write(draw_picture(instance, lineup, results, *kind));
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
                        {"line", "N", "the query on this line of a .scen or JSON lines file"},
                        {"format", "NAME", "text, or json for one object a line", "text"},
                        {"picture", "FILE", "draw the searches side by side, as .png or .svg"},
                        {"animate", "", "make the SVG play the searches"},
                        {"force", "", "replace an earlier picture"}}},
                      file_options(),
                      move_options(),
                      solver_options(catalogues)},
          .examples = {"maze.txt",
                       "--maze kruskal/21x11/native/corners/s1/n0 --solver bfs --format json",
                       "maze.txt --solver dfs,bfs,astar --picture search.svg --animate"},
          .run = execute};
}

}  // namespace mazemark::cli
