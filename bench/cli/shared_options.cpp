#include "shared_options.hpp"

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
          .unique_path = options.given("unique-path"),
          .patience = std::chrono::duration<double>(
              parse_real(options.text("patience"), "--patience", 0, 1e6))};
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
       {"count", "N", "mazes for each generator, size and density", "100"},
       {"seed", "N", "the seed of the sweep", "1"},
       {"endpoints", "RULE", "corners, random, connected or farthest", "corners"},
       {"solvable", "", "redraw a maze until it has a path"},
       {"min-length", "N", "redraw until its shortest path is at least this long"},
       {"max-length", "N", "redraw until its shortest path is at most this long"},
       {"unique-path", "", "redraw until exactly one path is shortest"},
       {"patience", "SECONDS", "how long to redraw one maze while passing seems hopeless",
        fmt::format("{}", Filter{}.patience.count())}}};
}

Sweep sweep_from(const Options& options, const Catalogues& catalogues) {
  return {.generators = parse_choices(options.text("generator"), catalogues.generators),
          .sizes = parse_sizes(options.text("size")),
          .densities = parse_densities(options.text("density")),
          .count = whole(options, "count", 1, max_count),
          .seed = whole(options, "seed", 0),
          .endpoints = parse_endpoint_rule(options.text("endpoints")),
          .moves = options.if_given("moves", parse_moves).value_or(Moves::four),
          .filter = filter_from(options)};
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
        fmt::format("{}", Lineup{}.timeout.count())}}};
}

Lineup lineup_from(const Options& options, const Catalogues& catalogues) {
  Lineup lineup{parse_choices(options.text("solver"), catalogues.solvers)};
  if (options.given("max-expanded")) lineup.max_expanded = whole(options, "max-expanded", 1);
  lineup.timeout =
      std::chrono::duration<double>(parse_real(options.text("timeout"), "--timeout", 0.001, 1e6));
  if (options.given("timeout") && !options.given("external")) {
    throw InputError("--timeout is for --external solvers; --max-expanded bounds the others");
  }
  Catalogue<SolverKind> known = catalogues.solvers;
  for (const std::string& definition : options.all("external"))
    lineup.add_external(definition, known);
  return lineup;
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
           {"wall", "0|1", "the digit that is a wall in a matrix (default: 1)"}}};
}

InputOptions input_options_from(const Options& options) {
  InputOptions input{.moves = options.if_given("moves", parse_moves)};
  if (options.given("start")) input.read.start = parse_cell(options.text("start"), "--start");
  if (options.given("goal")) input.read.goal = parse_cell(options.text("goal"), "--goal");
  if (options.given("wall")) input.read.wall = whole(options, "wall", 0, 1);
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
        std::to_string(Parallelism{}.cells_in_flight)}});
  return {"Output and work", std::move(extra)};
}

Parallelism parallelism_from(const Options& options) {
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
