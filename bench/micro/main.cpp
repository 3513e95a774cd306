// Benchmarks named generate/GENERATOR/DENSITY/SIZE and solve/SOLVER/GENERATOR/DENSITY/SIZE.
#include <benchmark/benchmark.h>
#include <malloc.h>

#include <algorithm>

#include "contenders.hpp"
#include "mazemark/checker.hpp"
#include "mazemark/options.hpp"
#include "mazemark/provenance.hpp"
#include "mazemark/shortest.hpp"
#include "mazemark/sweep_options.hpp"

namespace mazemark::micro {
namespace {

using benchmark::Counter;

/// Solvable mazes, enough of them that the branch predictor cannot learn one.
std::vector<Instance> pool_of(const Recipe& recipe) {
  const std::uint64_t count =
      std::clamp<std::uint64_t>((1U << 23U) / recipe.settings().size.cells(), 2, 256);
  const auto& [generator, size, density, endpoints, seed, terrain] = recipe.settings();
  const Source source = sweep_source({.generators = {generator.label()},
                                      .sizes = {size},
                                      .densities = {density},
                                      .endpoints = {endpoints},
                                      .count = count,
                                      .filter = {.solvable = true}},
                                     builtin_generators());
  std::vector<Instance> pool(count);
  for (std::uint64_t number = 0; number < count; ++number)
    pool[number] = source.at(number).instance;
  return pool;
}

void count_cells(benchmark::State& state, const Recipe& recipe) {
  state.counters["cells_per_second"] = Counter(static_cast<double>(recipe.settings().size.cells()),
                                               Counter::kIsIterationInvariantRate);
}

void time_generator(benchmark::State& state, const Recipe& recipe) {
  Draw draw;
  while (state.KeepRunning()) {
    benchmark::DoNotOptimize(recipe.build(draw));
    ++draw.number;
  }
  count_cells(state, recipe);
}

void time_solver(benchmark::State& state, const Recipe& recipe, const Contender& contender) {
  std::vector<Search> searches;
  double visited = 0;
  double expanded = 0;
  for (const Instance& maze : pool_of(recipe)) {
    searches.push_back(contender.prepare(maze));
    const Solution solution = searches.back()();
    const Verdict verdict = check(maze, solution, lowest_cost(maze), contender.is_optimal);
    // Not SkipWithError, which would exit 0.
    if (is_failure(verdict.status)) throw WorkError("{}: {}", contender.name, verdict.reason);
    visited += static_cast<double>(solution.counts.visited.value_or(0));
    expanded += static_cast<double>(solution.counts.expanded.value_or(0));
    if (verdict.status == Status::gave_up) state.SetLabel("gives up on some");
  }

  while (state.KeepRunningBatch(std::ssize(searches))) {
    for (const Search& search : searches) benchmark::DoNotOptimize(search());
  }
  count_cells(state, recipe);
  state.counters["mazes"] = static_cast<double>(searches.size());
  state.counters["visited"] = visited / static_cast<double>(searches.size());
  state.counters["expanded"] = expanded / static_cast<double>(searches.size());
}

std::string name_of(const Settings& settings) {
  return fmt::format("{}/{}/{}", settings.generator.label(), density_text(settings.density),
                     to_string(settings.size));
}

void register_generators(const std::vector<Size>& sizes, const std::vector<Density>& densities) {
  const auto catalogue = builtin_generators();
  auto names = catalogue.names();
  names.insert(names.end(), {"prim:variant=edge", "prim:variant=cell"});
  for (const std::string& name : names) {
    for (const Size size : sizes) {
      for (const Density density : densities) {
        const Settings settings{catalogue.choose(name), size, density};
        benchmark::RegisterBenchmark(("generate/" + name_of(settings)).c_str(), time_generator,
                                     Recipe(settings))
            ->Unit(benchmark::kMicrosecond);
      }
    }
  }
}

void register_solvers(const std::vector<Size>& sizes) {
  const auto catalogue = builtin_generators();
  const std::vector<std::pair<std::string, Density>> kinds{
      {"backtracker", {}}, {"kruskal", {}}, {"noise", 0}, {"noise", 0.2}, {"noise", 0.35}};
  const auto all = contenders();
  for (const Size size : sizes) {
    for (const auto& [generator, density] : kinds) {
      const Settings settings{catalogue.choose(generator), size, density};
      for (const Contender& contender : all) {
        const std::string name = fmt::format("solve/{}/{}", contender.name, name_of(settings));
        benchmark::RegisterBenchmark(name.c_str(), time_solver, Recipe(settings), contender)
            ->Unit(benchmark::kMicrosecond);
      }
    }
  }
}

std::vector<cli::OptionGroup> own_options() {
  return {{"mazemark's options",
           {{"size", "LIST", "sizes, as N or WIDTHxHEIGHT", "31,1023"},
            {"density", "LIST", "densities for the generators", "native,0.2,0.35"}}}};
}

void run(int argc, char** argv) {
  if (std::find(argv, argv + argc, std::string_view("--help")) != argv + argc) {
    fmt::print("{}\n", cli::options_help(own_options()));
  }
  // Our solvers reuse their memory. Peers that free theirs must not pay for page faults instead.
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, -1);
  benchmark::Initialize(&argc, argv);
  const cli::Options options(own_options(), {argv + 1, argv + argc});
  if (options.given(cli::positional))
    throw InputError("unexpected argument '{}'", options.text(cli::positional));
  const Sweep sweep = requested_sweep(
      {{"size", options.text("size")}, {"density", options.text("density")}}, builtin_generators());
  register_generators(sweep.sizes, sweep.densities);
  register_solvers(sweep.sizes);
  benchmark::AddCustomContext("mazemark_build_type", std::string(build_type()));
  if (benchmark::RunSpecifiedBenchmarks() == 0) throw InputError("no benchmark matches the filter");
  benchmark::Shutdown();
}

}  // namespace
}  // namespace mazemark::micro

int main(int argc, char** argv) {
  try {
    mazemark::micro::run(argc, argv);
    return 0;
  } catch (const std::exception& error) {
    fmt::print(stderr, "mazemark-micro: {}\n", error.what());
    return dynamic_cast<const mazemark::InputError*>(&error) != nullptr ? 2 : 3;
  }
}
