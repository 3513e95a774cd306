#include <algorithm>

#include "all_paths.hpp"
#include "console.hpp"
#include "interrupt.hpp"
#include "mazemark/picture.hpp"
#include "mazemark/player.hpp"
#include "one_maze.hpp"
#include "posthoc.hpp"
#include "shared_options.hpp"
#include "solve_output.hpp"

namespace mazemark::cli {
namespace {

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

Results write_player(OutputFile& file, const Catalogues& catalogues, const OneMaze& chosen,
                     const Lineup& lineup) {
  const auto* const id = std::get_if<MazeId>(&chosen.maze.origin);
  const auto doors = id == nullptr ? std::vector<Door>() : doors_of(*id, catalogues.generators);
  auto [results, html] =
      record_searches(chosen.description, chosen.maze.instance, lineup, doors, interrupt_token());
  file.finish(html);
  return std::move(results);
}

void write_trace(OutputFile& file, const Lineup& lineup, const Instance& instance) {
  PosthocTrace trace(instance, [&](std::string_view piece) {
    if (interrupt_token().stop_requested()) throw Stopped();
    file.write(piece);
  });
  const std::array<Trace*, 1> traces{&trace};
  const Results results =
      Referee(lineup).judge(instance, {.traces = traces, .stop = interrupt_token()});
  trace.finish(results.by_solver[0].verdict.cost);
  file.finish();
  if (!file.path().ends_with(".trace.json") && !os::is_stream(file.path()))
    log_info("Posthoc opens a trace only if its name ends in .trace.json");
}

OptionGroup search_outputs() {
  return {
      "Pictures and traces",
      {{"picture", "FILE", "the searches side by side: a step player as .html, or a .png or .svg"},
       {"animate", "", "make the SVG play the searches"},
       {"sooner", "",
        "make the picture colour each cell by which of two searches would reach it sooner"},
       {"trace", "FILE", "write one solver's search as a .trace.json for Posthoc"},
       {"force", "", "replace an earlier picture or trace"}}};
}

/// A picture that is no step player is a still, even if it is animated.
PictureKind kind_of_still(const Options& options, bool has_still) {
  const auto kind =
      has_still ? picture_kind(options.text("picture"), "--picture") : PictureKind::png;
  if (options.given("sooner") && (!has_still || options.given("animate")))
    throw InputError("--sooner needs --picture FILE.png or FILE.svg, and is not animated");
  if (!options.given("animate")) return kind;
  if (kind != PictureKind::svg) throw InputError("--animate needs --picture FILE.svg");
  return PictureKind::animated_svg;
}

Lineup lineup_from(const Options& options, const Catalogues& catalogues) {
  const auto [lineup, plan, files] = solvers_from(options, catalogues);
  if (options.given("sooner")) require_comparable_visits(lineup);
  if (!options.given("trace")) return lineup;
  if (lineup.solvers.size() != 1 || !plan.commands.empty())
    throw InputError("a trace is of one built-in solver; name it with --solver");
  if (options.all("trace") == options.all("picture"))
    throw InputError("the picture and the trace have one name; choose another");
  return lineup;
}

ExitStatus solve_with_lineup(const Options& options, const Catalogues& catalogues,
                             bool wants_json) {
  const bool has_picture = options.given("picture");
  const bool has_player = has_picture && is_page(options.text("picture"));
  const bool has_still = has_picture && !has_player;
  const PictureKind kind = kind_of_still(options, has_still);
  const bool shows_sooner = options.given("sooner");
  const Lineup lineup = lineup_from(options, catalogues);
  std::optional<OutputFile> picture;
  std::optional<OutputFile> trace;
  const auto admit = [&](Size size, Rules moves, Ground ground) {
    lineup.require_support(moves, ground);
    if (has_player) require_playable(size);
    if (has_picture) picture.emplace(options.text("picture"), options.given("force"));
    if (options.given("trace")) trace.emplace(options.text("trace"), options.given("force"));
  };
  const OneMaze chosen = one_maze_from(options, catalogues, admit);
  const Instance& instance = chosen.maze.instance;
  if (trace) write_trace(*trace, lineup, instance);

  Results results;
  std::vector<Panel> panels;
  if (has_player) {
    results = write_player(*picture, catalogues, chosen, lineup);
  } else if ((has_still && !shows_sooner) || (!wants_json && shows_visits(*instance.grid))) {
    std::tie(results, panels) = watch(instance, lineup, interrupt_token());
  } else {
    results = Referee(lineup).judge(instance, {.stop = interrupt_token()});
  }
  if (has_still) {
    picture->finish(shows_sooner ? draw_sooner(instance, lineup, kind, interrupt_token())
                                 : draw_panels(instance, panels, kind));
  }
  if (wants_json && options.given("generator")) log_info("the maze is " + chosen.maze.id());
  print(wants_json ? as_json(instance, lineup, results) : as_text(chosen, lineup, results, panels));
  if (instance.grid->terrain() != nullptr && !options.given("solver"))
    log_info("dfs and bfs ignore the costs; --solver dijkstra or astar finds the lowest");
  return exit_status_of(lineup, results);
}

ExitStatus execute_solve(const Options& options, const Catalogues& catalogues) {
  const bool wants_json = parse_name(options.text("format"), "format", {"text", "json"}) == 1;
  if (!options.given("all-paths")) {
    if (options.given("limit")) throw InputError("--limit needs --all-paths");
    return solve_with_lineup(options, catalogues, wants_json);
  }
  for (const OptionGroup& group : {search_outputs(), solver_options(catalogues)})
    forbid(options, group, "does not go with --all-paths, which has a search of its own");
  const std::uint64_t limit = parse_whole(options.text("limit"), "--limit", 1);
  const OneMaze chosen = one_maze_from(options, catalogues, [](Size, Rules, Ground) {});
  return list_all_paths(chosen.maze.instance, limit, wants_json);
}

}  // namespace

Command solve_command(const Catalogues& catalogues) {
  return {.name = "solve",
          .synopsis = "(FILE | - | --maze ID | --generator NAME) [OPTIONS]",
          .summary = "Solve one maze and show each solver's path and counts",
          .common = {"generator", "size", "solver", "picture"},
          .options = {{"Output",
                       {{"format", "NAME", "text, or json for one object a line", "text"},
                        {"all-paths", "", "list and count the paths that enter no cell twice"},
                        {"limit", "N", "stop after this many of those paths", "10000"}}},
                      search_outputs(),
                      one_maze_options(),
                      file_options(),
                      move_options(),
                      solver_options(catalogues)},
          .examples = {"maze.txt", "--generator kruskal --size 21 --picture steps.html",
                       "--maze kruskal/21x11/native/connected/s1/n0 --solver bfs --format json",
                       "maze.txt --solver dfs,bfs,astar --picture search.svg --animate",
                       "--generator noise --size 61 --picture sooner.png --sooner"},
          .run = execute_solve};
}

}  // namespace mazemark::cli
