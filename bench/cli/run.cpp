#include "mazemark/run.hpp"

#include <unistd.h>

#include <nlohmann/json.hpp>

#include "results_options.hpp"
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
    InputOptions input = input_options_from(options);
    input.root = options.text("input-root");
    return mazes_in(options.all(positional), input);
  }
  forbid(options, file_options(), "is for maze files, but none is given");
  return mazes_of(sweep_from(options, catalogues)).mazes;
}

std::string dry_run(const Options& options, const Mazes& mazes, const RunRequest& request) {
  const nlohmann::json json{
      {"options", options.everything_given()},
      {"files", mazes.files},
      {"manifest", nlohmann::json::parse(to_json_text(manifest_for(mazes, request)))}};
  return json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

ExitStatus execute(const Options& options, const Catalogues& catalogues) {
  const RunRequest request{.lineup = lineup_from(options, catalogues),
                           .parallelism = parallelism_from(options),
                           .destination = destination_from(options),
                           .shard = options.if_given("shard", parse_shard),
                           .program = program_invocation_short_name};
  Mazes mazes = mazes_from(options, catalogues);
  if (options.given("dry-run")) {
    print(dry_run(options, mazes, request));
    return exit_done;
  }
  const bool rows_fill_terminal = !request.destination.path && isatty(STDOUT_FILENO) != 0;
  return report(run(mazes, request, console_listener(!rows_fill_terminal)), request.destination);
}

}  // namespace

Command run_command(const Catalogues& catalogues) {
  return {.name = "run",
          .synopsis = "[FILE | FOLDER ...] [OPTIONS]",
          .summary = "Run every solver on every maze and write a checked CSV row for each",
          .options = {sweep_options(catalogues),
                      file_options(),
                      move_options(),
                      solver_options(catalogues),
                      work_options({csv_option()}),
                      {"Long sweeps",
                       {{"resume", "", "go on with a CSV that was cut off, or start it"},
                        {"shard", "I/N", "run one of N shares, counted from 0, for merge to join"},
                        {"input-root", "FOLDER",
                         "look for inputs with absolute paths under this folder", "/"},
                        {"dry-run", "",
                         "check everything and print the options, files and manifest as JSON"}}}},
          .examples = {"--generator noise --size 31,101x51 --density 0.1..0.4/0.1 --out noise.csv",
                       "--generator kruskal:braid=0.5 --count 10 --solver dfs,dfs:order=URDL,bfs",
                       "arena.map.scen --solver astar,jps --out arena.csv",
                       "--external 'mine=python3 solver.py' --solver bfs --out mine.csv",
                       "--size 2001 --count 10000 --shard 0/4 --resume --out shards/0.csv"},
          .run = execute};
}

}  // namespace mazemark::cli
