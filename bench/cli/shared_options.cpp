#include "shared_options.hpp"

#include "mazemark/external.hpp"

namespace mazemark::cli {
namespace {

constexpr unsigned max_threads = 1024;

std::uint64_t whole(const Options& options, const std::string& name, std::uint64_t min,
                    std::uint64_t max = UINT64_MAX) {
  return parse_whole(options.text(name), "--" + name, min, max);
}

Option list_option(std::string name, std::string help, std::string default_value) {
  return {std::move(name), "LIST", std::move(help), std::move(default_value), true};
}

Filter filter_from(const Options& options) {
  const auto length = [&](const std::string& name, double min) {
    return options.if_given(name, [&](const std::string& text) {
      return parse_real(text, "--" + name, min, max_cells);
    });
  };
  const auto min_length = length("min-length", 0);
  return {.solvable = options.given("solvable"),
          .min_length = min_length,
          .max_length = length("max-length", min_length.value_or(0)),
          .unique_path = options.given("unique-path")};
}

}  // namespace

OptionGroup sweep_options(const Catalogues& catalogues) {
  return {
      "Mazes to generate",
      {list_option("generator",
                   "NAME or NAME:KEY=VALUE, of " + join(catalogues.generators.names(), ", "),
                   "noise,backtracker,kruskal"),
       list_option("size", "N or WIDTHxHEIGHT, in cells, walls included", "31,101"),
       list_option("density", "wall fractions, ranges such as 0.1..0.5/0.05, or native", "native"),
       {"count", "N", "mazes for each generator, size, density and endpoint rule", "100"},
       {"seed", "N", "the seed of the sweep", "1"},
       list_option("endpoints", "connected, corners, random or farthest", "connected"),
       {"solvable", "", "redraw a maze until it has a path"},
       {"min-length", "N", "redraw until its shortest path is at least this long"},
       {"max-length", "N", "redraw until its shortest path is at most this long"},
       {"unique-path", "", "redraw until exactly one path is shortest"},
       {"patience", "SECONDS",
        "give up on a hopeless filter after the draws that take about this long",
        fmt::format("{}", Redrawing{}.patience)}}};
}

Sweep sweep_from(const Options& options, const Catalogues& catalogues) {
  return {.generators = labels_of(catalogues.generators.choose_all(options.text("generator"))),
          .sizes = parse_sizes(options.text("size")),
          .densities = parse_densities(options.text("density")),
          .endpoints = parse_endpoint_rules(options.text("endpoints")),
          .count = whole(options, "count", 1, max_count),
          .seed = whole(options, "seed", 0),
          .moves = options.if_given("moves", parse_moves).value_or(Moves::four),
          .filter = filter_from(options)};
}

double patience_from(const Options& options) {
  return parse_real(options.text("patience"), "--patience", 0, 1e6);
}

OptionGroup solver_options(const Catalogues& catalogues) {
  return {
      "Solvers",
      {list_option("solver", "NAME or NAME:KEY=VALUE, of " + join(catalogues.solvers.names(), ", "),
                   "dfs,bfs"),
       {"max-expanded", "N",
        "a search gives up past this many expansions (default: none; 10 million for backtrack)"},
       {"external",
        "NAME=COMMAND",
        "also run this program as a solver; no shell is used",
        {},
        true},
       {"timeout", "SECONDS", "for each maze, for an external solver",
        fmt::format("{}", LineupPlan{}.timeout)}}};
}

Solvers solvers_from(const Options& options, const Catalogues& catalogues) {
  if (options.given("timeout") && !options.given("external")) {
    throw InputError("--timeout is for --external solvers; --max-expanded bounds the others");
  }
  Solvers solvers;
  auto& [lineup, plan, files] = solvers;
  lineup.solvers = catalogues.solvers.choose_all(options.text("solver"));
  if (options.given("max-expanded")) lineup.max_expanded = whole(options, "max-expanded", 1);
  plan.timeout = parse_real(options.text("timeout"), "--timeout", 0.001, 1e6);

  Catalogue<SolverKind> known = catalogues.solvers;
  for (const std::string& definition : options.all("external")) {
    const std::size_t equals = definition.find('=');
    if (equals == std::string::npos)
      throw InputError("--external takes NAME=COMMAND, not '{}'", excerpt(definition));
    const std::string name(trim(definition.substr(0, equals)));
    plan.commands[name] = trim(definition.substr(equals + 1));
    const CommandLine command(plan.commands[name]);
    known.add(external_solver(name, command, std::chrono::duration<double>(plan.timeout)));
    lineup.solvers.push_back(known.choose(name));
    plan.programs.merge(command.checksums());
    for (const std::string& file : command.files()) files.push_back(file);
  }
  plan.solvers = labels_of(lineup.solvers);
  plan.max_expanded = lineup.max_expanded;
  return solvers;
}

OptionGroup move_options() {
  return {"Moves",
          {{"moves", "4|8",
            "with 8, diagonals cost the root of 2 and cut no corner (default: 4; 8 for a .scen)"}}};
}

OptionGroup file_options() {
  return {"Reading files",
          {{"start", "ROW,COL", "the start, counted from 0"},
           {"goal", "ROW,COL", "the goal, counted from 0"},
           {"wall", "CHARS", "these characters are walls, and all others are floor or marks"},
           {"marks", "SG", "the start's character, then the goal's"},
           {"line", "A..B",
            "the maze is on these lines, counted from 1; or N, for one query of a .scen or JSON "
            "lines file, or one maze of a .npy"}}};
}

Inputs inputs_from(const Options& options) {
  Inputs input{.paths = options.all(positional), .moves = options.if_given("moves", parse_moves)};
  for (const std::string& name : ReadOptions::names()) {
    try {
      if (options.given(name)) input.read.set(name, options.text(name));
    } catch (const InputError& error) {
      throw error.in("--" + name);
    }
  }
  return input;
}

Option force_option() { return {"force", "", "replace an earlier result"}; }

OptionGroup work_options(std::vector<Option> extra) {
  extra.insert(
      extra.end(),
      {force_option(),
       {"config", "FILE", "read options from lines of NAME = VALUE; the command line wins"},
       {"threads", "N", "worker threads (default: all cores)"},
       {"cells-in-flight", "N",
        "work on fewer mazes at once where they would hold more cells than this",
        std::to_string(RunOptions{}.cells_in_flight)}});
  return {"Output and work", std::move(extra)};
}

RunOptions run_options_from(const Options& options) {
  return {options.given("threads")
              ? static_cast<unsigned>(whole(options, "threads", 1, max_threads))
              : available_cores(),
          whole(options, "cells-in-flight", 1)};
}

void forbid(const Options& options, const OptionGroup& group, std::string_view because) {
  for (const Option& option : group.options) {
    if (options.given(option.name)) throw InputError("--{} {}", option.name, because);
  }
}

void forbid_stray_words(const Options& options) {
  if (!options.given(positional)) return;
  throw InputError("unexpected argument '{}'; lists take commas, not spaces",
                   excerpt(options.all(positional).front()));
}

}  // namespace mazemark::cli
