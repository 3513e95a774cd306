#include "mazes.hpp"

#include <cmath>

#include "mazemark/formats.hpp"

namespace mazemark::testing {

Instance drawn(std::string_view text, Rules moves) {
  Instance maze = parse_mazes(text, "maze", {}).queries.at(0).instance;
  maze.moves = moves;
  return maze;
}

Instance generated(std::string_view generator, Size size, Density density, std::uint64_t number,
                   EndpointRule endpoints) {
  static const auto catalogue = builtin_generators();
  return Recipe({catalogue.choose(generator), size, density, endpoints}).build({number});
}

namespace {

std::vector<Instance> make_assorted_mazes() {
  std::vector<Instance> mazes;
  for (const Size size : std::vector<Size>{{1, 1},
                                           {1, 9},
                                           {9, 1},
                                           {2, 2},
                                           {5, 4},
                                           {8, 8},
                                           {13, 20},
                                           {32, 32},
                                           {64, 9},
                                           {7, 65},
                                           {130, 21}}) {
    for (std::uint64_t number = 0; number < 8; ++number) {
      const auto rule = static_cast<EndpointRule::Kind>(number % 4);
      for (const double density : {0.0, 0.1, 0.25, 0.4})
        mazes.push_back(generated("noise", size, density, number, rule));
      if (size.width < 3 || size.height < 3) continue;
      mazes.push_back(generated("backtracker", size, {}, number, rule));
      mazes.push_back(generated("kruskal", size, 0.4, number, rule));
    }
  }
  return mazes;
}

Instance with_costs(Instance maze, std::size_t kind, Random& random) {
  const auto draw = [&] {
    const double share = 1 - random.fraction();
    const std::array kinds{std::ceil(9 * share),          0.5 + 5 * share,
                           share < 0.3 ? 5.0 : 1.0,       share,
                           std::pow(10, 28 * share - 24), share < 0.3 ? 1e9 : 2 * share,
                           std::ceil(3 * share) / 10};
    return kinds[kind % kinds.size()];
  };
  Grid grid = *maze.grid;
  grid.lay_terrain([&](int, std::span<double> costs) { std::ranges::generate(costs, draw); });
  maze.grid = std::make_shared<const Grid>(std::move(grid));
  return maze;
}

std::vector<Instance> make_assorted_terrain() {
  const std::vector<Instance> flat = assorted_mazes(Moves::four);
  std::vector<Instance> mazes;
  Random random(1);
  for (Rules rules : every_rule) {
    for (const Rules::Step step : {Rules::Step::enter, Rules::Step::mean, Rules::Step::mean4}) {
      if (step == Rules::Step::mean4 && rules.cut != Rules::Cut::never) continue;
      rules.step = step;
      for (std::size_t i = random.below(13); i < flat.size(); i += 13) {
        mazes.push_back(with_costs(flat[i], mazes.size(), random));
        mazes.back().moves = rules;
      }
    }
  }
  return mazes;
}

}  // namespace

const std::vector<Instance>& assorted_terrain() {
  static const std::vector<Instance> made = make_assorted_terrain();
  return made;
}

std::vector<Instance> assorted_mazes(Rules moves) {
  static const std::vector<Instance> made = make_assorted_mazes();
  std::vector<Instance> mazes;
  // There are many rules with parameters, so each gets a fifth of the mazes.
  for (std::size_t i = 0; i < made.size(); i += moves.is_plain() ? 1 : 5) mazes.push_back(made[i]);
  for (Instance& maze : mazes) maze.moves = moves;
  return mazes;
}

Solution solve(std::string_view solver, const Instance& maze, std::uint64_t max_expanded) {
  static const auto catalogue = builtin_solvers();
  static Scratch scratch;  // shared, so that state left by one search would spoil the next
  const auto chosen = catalogue.choose(solver);
  const auto prepared =
      prepares(chosen) ? chosen.kind.prepare(*maze.grid, maze.moves, chosen.arguments) : nullptr;
  return chosen.make()(maze, {scratch, max_expanded, nullptr, prepared.get()});
}

}  // namespace mazemark::testing
