#include "mazemark/run.hpp"

#include <unistd.h>

#include "console.hpp"
#include "shared_options.hpp"

namespace mazemark::cli {
namespace {

Mazes mazes_from(const Options& options, const Catalogues& catalogues) {
  if (options.given(positional)) {
    forbid(
        options, sweep_options(catalogues),
        fmt::format(
            "is for generated mazes, but '{}' is given as an input (lists take commas, not spaces)",
            options.all(positional).front()));
    return mazes_in(options.all(positional), input_options_from(options));
  }
  forbid(options, file_options(), "is for maze files, but none is given");
  return mazes_of(sweep_from(options, catalogues)).mazes;
}

ExitStatus execute(const Options& options, const Catalogues& catalogues) {
  RunRequest request{.lineup = lineup_from(options, catalogues),
                     .parallelism = parallelism_from(options),
                     .force = options.given("force"),
                     .program = program_invocation_short_name};
  if (options.given("out") && options.text("out") != "-") request.out = options.text("out");
  Mazes mazes = mazes_from(options, catalogues);

  const bool rows_fill_terminal = !request.out && isatty(STDOUT_FILENO) != 0;
  const RunTally tally = run(mazes, request, console_listener(!rows_fill_terminal));
  if (request.out) log_info(fmt::format("{} has {} rows", *request.out, tally.rows));
  if (tally.published > 0) {
    log_info(fmt::format("{} of {} published costs agree",
                         tally.published - tally.published_otherwise, tally.published));
  }
  if (tally.failed_rows > 0) {
    throw WorkError("{} of {} rows are invalid or crashed", tally.failed_rows, tally.rows);
  }
  return exit_done;
}

}  // namespace

Command run_command(const Catalogues& catalogues) {
  return {
      .name = "run",
      .synopsis = "[FILE | FOLDER ...] [OPTIONS]",
      .summary = "Run every solver on every maze and write a checked CSV row for each",
      .options =
          {sweep_options(catalogues), file_options(), move_options(), solver_options(catalogues),
           work_options(
               {{"out", "CSV",
                 "the results, with NAME.meta.json beside them (default: standard output)"}})},
      .examples = {"--generator noise --size 31,101x51 --density 0.1..0.4/0.1 --out noise.csv",
                   "--generator kruskal:braid=0.5 --count 10 --solver dfs,dfs:order=URDL,bfs",
                   "arena.map.scen --solver astar,jps --out arena.csv",
                   "--external 'mine=python3 solver.py' --solver bfs --out mine.csv"},
      .run = execute};
}

}  // namespace mazemark::cli
