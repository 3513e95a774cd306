#include <algorithm>

#include "console.hpp"
#include "interrupt.hpp"
#include "mazemark/output.hpp"
#include "mazemark/picture.hpp"
#include "posthoc.hpp"
#include "shared_options.hpp"
#include "solve_output.hpp"

namespace mazemark::cli {
namespace {

struct Subject {
  /// This tells the user what was read.
  std::string origin;
  Instance instance;
  std::vector<std::string> files{};
  std::vector<std::string> notes{};
};

Subject rebuild(const MazeId& id, const ReadOptions& overrides, const Catalogues& catalogues) {
  const Recipe recipe(settings_of(id, catalogues.generators));
  Instance instance = recipe.build(id.draw);
  instance.start = overrides.start.value_or(instance.start);
  instance.goal = overrides.goal.value_or(instance.goal);
  require_open_endpoints(instance);
  return {to_string(recipe.id(id.draw)), instance};
}

Subject read(const FileId& id) {
  const MazeFile file = read_one_maze(id);
  Subject subject{fmt::format("{} ({})", id.path, file.format), file.queries.at(0).instance,
                  file.maps, file.notes};
  subject.files.push_back(id.path);
  return subject;
}

/// Options on the command line win over those in the id.
FileId with_options(FileId id, const ReadOptions& given) {
  for (const auto& [name, value] : given.settings()) id.options.set(name, value);
  return id;
}

Subject subject_of(const Options& options, const Catalogues& catalogues) {
  const auto files = options.all(positional);
  if (files.size() + options.all("maze").size() != 1) {
    throw InputError("give one maze: a file, '-' for standard input, or --maze ID");
  }
  const Inputs input = inputs_from(options);
  const Origin origin = files.empty() ? parse_origin(options.text("maze")) : FileId{files.front()};
  const FileId* file = std::get_if<FileId>(&origin);
  if (file == nullptr &&
      (options.given("wall") || options.given("marks") || options.given("line"))) {
    throw InputError("--wall, --marks and --line are for maze files, not for generated mazes");
  }
  Subject subject = file != nullptr ? read(with_options(*file, input.read))
                                    : rebuild(std::get<MazeId>(origin), input.read, catalogues);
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

void write_trace(const Options& options, const Lineup& lineup, const Instance& instance,
                 const std::vector<std::string>& files) {
  require_free(options.text("trace"), files, options.given("force"));
  PosthocTrace trace(instance);
  const std::array<Trace*, 1> traces{&trace};
  const Results results =
      Referee(lineup).judge(instance, {.traces = traces, .stop = interrupt_token()});
  const std::string text =
      std::move(trace).finish(results.by_solver[0].verdict.status == Status::found);
  const auto uninterrupted = defer_interrupt();
  write_whole(options.text("trace"), text);
}

ExitStatus execute(const Options& options, const Catalogues& catalogues) {
  const bool wants_json = parse_name(options.text("format"), "format", {"text", "json"}) == 1;
  const auto kind = picture_kind(options);
  const auto [lineup, plan, solver_files] = solvers_from(options, catalogues);
  auto [origin, instance, files, notes] = subject_of(options, catalogues);
  files.insert(files.end(), solver_files.begin(), solver_files.end());
  if (kind) require_free(options.text("picture"), files, options.given("force"));

  if (options.given("trace")) {
    if (lineup.solvers.size() != 1 || !plan.commands.empty())
      throw InputError("a trace is of one built-in solver; name it with --solver");
    if (kind) files.push_back(options.text("picture"));
    write_trace(options, lineup, instance, files);
  }

  const auto [results, picture] =
      kind ? draw_searches(instance, lineup, *kind, interrupt_token())
           : DrawnSearches{Referee(lineup).judge(instance, {.stop = interrupt_token()}), ""};
  if (kind) {
    const auto uninterrupted = defer_interrupt();
    write_whole(options.text("picture"), picture);
  }
  print(wants_json ? as_json(instance, lineup, results)
                   : as_text(origin, notes, instance, lineup, results));
  return exit_status_of(lineup, results);
}

}  // namespace

Command solve_command(const Catalogues& catalogues) {
  return {.name = "solve",
          .synopsis = "(FILE | - | --maze ID) [OPTIONS]",
          .summary = "Solve one maze and show each solver's path and counts",
          .options = {{"Maze and output",
                       {{"maze", "ID", "rebuild the maze of a CSV row"},
                        {"format", "NAME", "text, or json for one object a line", "text"},
                        {"picture", "FILE", "draw the searches side by side, as .png or .svg"},
                        {"animate", "", "make the SVG play the searches"},
                        {"trace", "FILE", "write one solver's search as a .trace.json for Posthoc"},
                        {"force", "", "replace an earlier picture or trace"}}},
                      file_options(),
                      move_options(),
                      solver_options(catalogues)},
          .examples = {"maze.txt",
                       "--maze kruskal/21x11/native/connected/s1/n0 --solver bfs --format json",
                       "maze.txt --solver dfs,bfs,astar --picture search.svg --animate"},
          .run = execute};
}

}  // namespace mazemark::cli
