// Benchmarks named generate/GENERATOR/DENSITY/SIZE and solve/SOLVER/GENERATOR/DENSITY/SIZE.
#include <benchmark/benchmark.h>
#include <malloc.h>

#include <algorithm>
#include <map>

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

/// Google Benchmark's CSV needs the same counters in every row.
void report(benchmark::State& state, const Recipe& recipe, double cells, double mazes = 1,
            double visited = 0, double expanded = 0) {
  state.SetComplexityN(static_cast<std::int64_t>(recipe.settings().size.cells()));
  state.counters["cells_per_second"] = Counter(cells, Counter::kIsIterationInvariantRate);
  state.counters["mazes"] = mazes;
  state.counters["visited"] = visited;
  state.counters["expanded"] = expanded;
}

void time_generator(benchmark::State& state, const Recipe& recipe) {
  Draw draw;
  while (state.KeepRunning()) {
    benchmark::DoNotOptimize(recipe.build(draw));
    ++draw.number;
  }
  report(state, recipe, static_cast<double>(recipe.settings().size.cells()));
}

void time_solver(benchmark::State& state, const Recipe& recipe, const Contender& contender) {
  std::vector<Search> searches;
  double visited = 0;
  double expanded = 0;
  const std::string label = "endpoints " + to_string(recipe.settings().endpoints);
  bool has_given_up = false;
  for (const Instance& maze : pool_of(recipe)) {
    searches.push_back(contender.prepare(maze));
    const Solution solution = searches.back()();
    const Verdict verdict = check(maze, solution, lowest_cost(maze), contender.is_optimal);
    // Not SkipWithError, which would exit 0.
    if (is_failure(verdict.status)) throw WorkError("{}: {}", contender.name, verdict.reason);
    visited += static_cast<double>(solution.counts.visited.value_or(0));
    expanded += static_cast<double>(solution.counts.expanded.value_or(0));
    has_given_up |= verdict.status == Status::gave_up;
  }
  state.SetLabel(has_given_up ? label + ", gives up on some" : label);

  while (state.KeepRunningBatch(std::ssize(searches))) {
    for (const Search& search : searches) benchmark::DoNotOptimize(search());
  }
  const auto mazes = static_cast<double>(searches.size());
  report(state, recipe, visited / mazes, mazes, visited / mazes, expanded / mazes);
}

using Timing = std::function<void(benchmark::State&, const Recipe&)>;

/// Sizes have a benchmark each, or with `fits` they are one family, whose times are fitted.
struct Registrar {
  void add(const std::string& prefix, Settings settings, const Timing& time) const {
    const std::string name =
        fmt::format("{}/{}/{}", prefix, settings.generator.label(), density_text(settings.density));
    settings.endpoints = sweep.endpoints.at(0);
    std::map<std::int64_t, Recipe> recipes;
    for (const Size size : sweep.sizes) {
      settings.size = size;
      const Recipe recipe(settings);
      if (fits) {
        recipes.emplace(size.cells(), recipe);
      } else {
        benchmark::RegisterBenchmark((name + '/' + to_string(size)).c_str(), time, recipe)
            ->Unit(benchmark::kMicrosecond);
      }
    }
    if (!fits) return;
    auto* const family = benchmark::RegisterBenchmark(
        name.c_str(), [=](benchmark::State& state) { time(state, recipes.at(state.range())); });
    for (const auto& [cells, recipe] : recipes) family->Arg(cells);
    family->ArgName("cells")->Unit(benchmark::kMicrosecond)->Complexity();
  }

  Sweep sweep;
  bool fits;
};

using Kinds = std::vector<std::pair<std::string, Density>>;

Kinds every_pair_of(const std::vector<std::string>& generators,
                    const std::vector<Density>& densities) {
  Kinds kinds;
  for (const std::string& generator : generators) {
    for (const Density density : densities) kinds.emplace_back(generator, density);
  }
  return kinds;
}

void register_all(const cli::Options& options) {
  const auto catalogue = builtin_generators();
  OptionValues values;
  for (const char* name : {"size", "density", "endpoints"}) values[name] = options.text(name);
  if (options.given("generator")) values["generator"] = options.text("generator");
  const Registrar registrar{requested_sweep(values, catalogue), options.given("complexity")};
  const Sweep& sweep = registrar.sweep;
  if (sweep.endpoints.size() > 1) throw InputError("--endpoints takes one rule here");
  if (registrar.fits && sweep.sizes.size() < 3)
    throw InputError("--complexity needs three sizes or more, such as --size 31,63,127,255");

  auto names = catalogue.names();
  names.insert(names.end(), {"prim:variant=edge", "prim:variant=cell"});
  Kinds made = every_pair_of(names, sweep.densities);
  Kinds solved{{"backtracker", {}}, {"kruskal", {}}, {"noise", 0}, {"noise", 0.2}, {"noise", 0.35}};
  if (options.given("generator")) {
    made = solved = every_pair_of(
        sweep.generators, options.given("density") ? sweep.densities : std::vector<Density>(1));
  }
  for (const auto& [generator, density] : made)
    registrar.add("generate", {catalogue.choose(generator), {}, density}, time_generator);
  const auto all = contenders(options.given("solver") ? options.text("solver") : "");
  for (const auto& [generator, density] : solved) {
    for (const Contender& contender : all) {
      registrar.add("solve/" + contender.name, {catalogue.choose(generator), {}, density},
                    [contender](benchmark::State& state, const Recipe& recipe) {
                      time_solver(state, recipe, contender);
                    });
    }
  }
}

std::vector<cli::OptionGroup> own_options() {
  return {
      {"mazemark's options",
       {{"generator", "LIST", "the generators to time, and to solve the mazes of"},
        {"size", "LIST", "sizes, as N or WIDTHxHEIGHT", "31,1023"},
        {"density", "LIST", "densities for the generators; with --generator, native unless given",
         "native,0.2,0.35"},
        {"endpoints", "RULE", "where each search starts and ends, as in mazemark run", "corners"},
        {"solver", "LIST",
         "our solvers to time beside the peers; by default, all that are quick on any maze"},
        {"complexity", "", "fit each benchmark's time to its number of cells"}}}};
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
  register_all(options);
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
