#include "mazemark/evolve.hpp"

#include <cmath>

#include "console.hpp"
#include "interrupt.hpp"
#include "mazemark/corpus.hpp"
#include "reporting_sink.hpp"
#include "shared_options.hpp"

namespace mazemark::cli {
namespace {

constexpr std::uint64_t most_evolved = 10'000;
constexpr std::uint64_t most_steps = 1'000'000'000'000;
/// An outside solver takes about a hundred times as long as ours over a small maze.
constexpr std::uint64_t usual_steps = 100'000;
constexpr std::uint64_t usual_outside_steps = 3'000;

/// The lineup has the solver, and then any that it is measured against.
Solvers rivals_from(const Options& options, const Catalogues& catalogues) {
  const std::vector<std::string> outsiders = outsiders_in(options);
  std::vector<std::string> names = options.all("against");
  if (options.given("solver")) {
    names.insert(names.begin(), options.text("solver"));
  } else if (const auto own = std::ranges::find_if(
                 outsiders, [&](const auto& name) { return names != std::vector{name}; });
             own != outsiders.end()) {
    names.insert(names.begin(), *own);
  } else {
    throw InputError("name the solver").advising("give {}", {{"solver", "dfs"}});
  }
  std::vector<Choice<SolverKind>> built_in;
  for (std::string& name : names) {
    if (std::ranges::count(outsiders, name) > 0) continue;
    if (name.find(',') != std::string::npos) {
      throw InputError("mazes are evolved for one solver, not for '{}'", excerpt(name))
          .advising("give any second one as {}", {{"against"}});
    }
    name = built_in.emplace_back(catalogues.solvers.choose(name)).label();
  }
  Solvers solvers = solvers_from(options, catalogues, built_in);
  auto& all = solvers.lineup.solvers;
  if (names.size() == 2 && names[0] == names[1])
    throw InputError("{} cannot be measured against itself", names[0]);
  if (all.size() > names.size())
    throw InputError("each outside solver must be named by --solver or --against");
  if (all.front().label() != names.front()) std::ranges::reverse(all);
  return solvers;
}

Evolution evolution_from(const Options& options, const Lineup& lineup) {
  const auto whole = [&](const std::string& name, std::uint64_t min, std::uint64_t max) {
    return parse_whole(options.text(name), "--" + name, min, max);
  };
  const std::uint64_t usual = outsiders_in(options).empty() ? usual_steps : usual_outside_steps;
  return {lineup,
          static_cast<Measure>(parse_name(options.text("maximise"), "measure", measure_names())),
          parse_size(options.text("size")),
          parse_endpoint_rule(options.text("endpoints")),
          parse_rules(options.text("moves")),
          whole("seed", 0, UINT64_MAX),
          whole("count", 1, most_evolved),
          options.given("steps") ? whole("steps", 1, most_steps) : usual};
}

/// This is what the score is, as in "visited of astar / that of bfs".
std::string score_name(const Evolution& evolution) {
  const auto labels = labels_of(evolution.lineup.solvers);
  return fmt::format("{} of {}", measure_names()[static_cast<std::size_t>(evolution.measure)],
                     join(labels, " / that of "));
}

std::string score_text(double score, const Evolution& evolution) {
  const bool is_count = evolution.measure != Measure::ratio && evolution.lineup.solvers.size() == 1;
  if (std::isinf(score)) return "unsolved";
  return fmt::format("{:.{}f}", score, is_count ? 0 : 3);
}

/// A search that was stopped gives the steps that it had done.
std::unique_ptr<CorpusWriter> writer_for(const std::shared_ptr<CorpusFolder>& folder,
                                         const Options& options, const Evolution& evolution,
                                         std::uint64_t count,
                                         std::optional<std::uint64_t> stopped_at = {}) {
  const std::string steps = stopped_at ? fmt::format("stopped after {} of", *stopped_at) : "in";
  const Plan plan = corpus_plan(
      {.generators = {evolved_label},
       .sizes = {evolution.size},
       .endpoints = {evolution.endpoints},
       .count = count,
       .seed = evolution.seed,
       .moves = evolution.moves},
      {.format = options.text("format"),
       .evolution = fmt::format("{}, {} {} steps", score_name(evolution), steps, evolution.steps)});
  return corpus_writer(folder, plan, threads_from(options), !stopped_at);
}

/// Gives the mazes, and the steps that each search has done on average.
std::pair<std::vector<Evolved>, std::uint64_t> evolve_with_progress(const Evolution& evolution,
                                                                    unsigned threads) {
  double highest = 0;
  std::uint64_t steps = 0;
  const auto bar = progress_bar(
      [&](const Progress&) { return "the worst so far: " + score_text(highest, evolution); });
  auto found =
      evolve(evolution, threads, interrupt_token(), [&](const Progress& progress, double score) {
        highest = score;
        steps = progress.done / (progress.total / evolution.steps);
        if (bar) bar(progress);
      });
  return {std::move(found), steps};
}

void write_corpus(CorpusWriter& writer, const std::vector<Evolved>& found, unsigned threads) {
  std::vector<Maze> mazes;
  mazes.reserve(found.size());
  for (const Evolved& evolved : found) mazes.push_back(evolved.maze);
  writer.add(source_of(std::move(mazes)), {}, {.threads = threads}, {});
  writer.seal({});
  writer.commit();
}

/// Returns how many mazes have a result that would fail a run.
std::size_t tell_of(const std::vector<Evolved>& found, const Evolution& evolution,
                    const LineupPlan& plan) {
  std::string table = fmt::format("maze  {}\n", score_name(evolution));
  std::size_t failed = 0;
  for (std::size_t number = 0; number < found.size(); ++number) {
    const auto& [maze, score, results] = found[number];
    const Status status = results.by_solver.front().verdict.status;
    table +=
        fmt::format("{:4}  {}\n", number,
                    status == Status::found ? score_text(score, evolution) : to_string(status));
    bool has_failed = false;
    for (std::size_t solver = 0; solver < results.by_solver.size(); ++solver) {
      const Verdict& verdict = results.by_solver[solver].verdict;
      has_failed |= is_failure(verdict.status);
      if (!verdict.reason.empty())
        log_warning(fault_report(maze, plan, evolution.lineup.solvers[solver].label(), verdict));
    }
    failed += has_failed ? 1 : 0;
  }
  print(table);
  return failed;
}

ExitStatus execute_evolve(const Options& options, const Catalogues& catalogues) {
  if (options.given(positional)) {
    throw InputError("evolve starts from random mazes, and takes no input such as '{}'",
                     excerpt(options.all(positional).front()));
  }
  const Solvers solvers = rivals_from(options, catalogues);
  const Evolution evolution = evolution_from(options, solvers.lineup);
  require_possible(evolution);
  const unsigned threads = threads_from(options);
  const std::string folder = options.text("out");
  const Choice<SolverKind>& solver = evolution.lineup.solvers.front();
  if (evolution.measure == Measure::ratio && bound_of(solver, evolution.moves) == 1) {
    log_warning(
        fmt::format("{} promises a shortest path, so its ratio is 1 unless it fails; "
                    "--maximise visited finds where it works hardest",
                    solver.label()));
  }
  const auto claim = std::make_shared<CorpusFolder>(folder, options.given("force"));
  // A format that does not fit, or a file in its way, is refused before the search.
  writer_for(claim, options, evolution, evolution.count);
  note_on_interrupt(folder + " is as it was");

  const auto [found, steps] = evolve_with_progress(evolution, threads);
  const auto uninterrupted = defer_interrupt();
  const bool was_stopped = interrupt_token().stop_requested();
  if (was_stopped && (found.empty() || claim->has_old_corpus())) {
    // Only a finished search replaces a corpus. The ids spell out the walls, so no maze is lost.
    for (const Evolved& evolved : found) print(evolved.maze.id() + '\n');
    if (!found.empty())
      note_on_interrupt(folder +
                        " is as it was, and the ids of the worst mazes so far are printed");
    throw Stopped();
  }
  if (found.empty()) throw WorkError("{} solved no maze", evolution.lineup.solvers.back().label());
  const auto stopped_at = was_stopped ? std::optional(steps) : std::nullopt;
  write_corpus(*writer_for(claim, options, evolution, found.size(), stopped_at), found, threads);
  const std::string done =
      fmt::format("{} has {} maze{}", folder, found.size(), found.size() == 1 ? "" : "s");
  note_on_interrupt(done + ", the worst so far");
  const std::size_t failed = tell_of(found, evolution, solvers.plan);
  if (was_stopped) throw Stopped();
  if (found.size() < evolution.count) log_warning("no more different mazes of this size turned up");
  log_info(done);
  if (failed > 0) throw WorkError("a solver is invalid or crashed on {} of them", failed);
  return exit_done;
}

}  // namespace

Command evolve_command(const Catalogues& catalogues) {
  OptionGroup solvers = solver_options(catalogues);
  solvers.options.front() = {"solver", "NAME",
                             "the solver to trouble (default: the one that --external defines)"};
  solvers.options.insert(solvers.options.begin() + 1,
                         {"against", "NAME", "divide its measure by that of this solver"});
  return {
      .name = "evolve",
      .synopsis = "--solver NAME --out FOLDER [OPTIONS]",
      .summary = "Search for the mazes on which a solver does worst",
      .common = {"solver", "maximise", "size", "out"},
      .options = {{"The search",
                   {{"maximise", "MEASURE",
                     "ratio (path / shortest path), visited, expanded or peak_frontier", "ratio"},
                    {"size", "SIZE", "N or WIDTHxHEIGHT, in cells", "21"},
                    {"count", "N", "how many different mazes to find", "10"},
                    {"endpoints", "RULE",
                     "corners, farthest, or ends that the search moves: connected, or "
                     "apart:FEWEST..MOST moves",
                     "corners"},
                    {"moves", "RULES", rules_help(), "4"},
                    {"seed", "N", "another seed gives other mazes", "1"},
                    {"steps", "N",
                     fmt::format(
                         "changes that each search tries (default: {}; {} for an outside solver)",
                         usual_steps, usual_outside_steps)}}},
                  solvers,
                  {"Output and work",
                   {{"out", "FOLDER", "where the corpus goes"},
                    {"format", "NAME", join(corpus_format_names(), ", "), "text"},
                    force_option(),
                    threads_option()}}},
      .examples = {"--solver dfs --maximise ratio --out worst-for-dfs",
                   "--solver bidirectional --against bfs --maximise visited --out worst",
                   "--external 'mine=python3 solver.py' --size 11 --out worst-for-mine"},
      .run = execute_evolve};
}

}  // namespace mazemark::cli
