#include <gtest/gtest.h>

#include <cmath>

#include "mazemark/checker.hpp"
#include "mazemark/goal_field.hpp"
#include "mazemark/proof.hpp"
#include "mazemark/search/best_first.hpp"
#include "mazemark/shortest.hpp"
#include "mazemark/symmetry.hpp"
#include "support/mazes.hpp"
#include "support/oracle.hpp"

namespace mazemark::testing {
namespace {

void expect_same_cost(std::optional<Cost> cost, std::optional<double> oracle,
                      const Instance& maze) {
  ASSERT_EQ(cost.has_value(), oracle.has_value());
  if (!cost) return;
  ASSERT_NEAR(cost->value(), *oracle, maze.has_whole_costs() ? 0 : 1e-9 * *oracle)
      << to_string(maze.moves);
}

TEST(Terrain, TheJudgeAgreesWithBoostGraph) {
  for (const Instance& maze : assorted_terrain()) {
    const auto oracle = oracle_cost(maze);
    const auto lowest = lowest_cost(maze);
    expect_same_cost(lowest, oracle, maze);
    expect_same_cost(check_walk(maze, shortest_path(maze)).cost, oracle, maze);
    ASSERT_EQ(lowest_cost(maze, lowest), lowest);
    ASSERT_EQ(GoalField(maze, GoalField::Extent::whole).cost_from(maze.start), lowest);
    expect_same_cost(lowest_cost(turned(maze, maze.grid->open_count() % symmetry_count)), oracle,
                     maze);
  }
}

class OnTerrain : public ::testing::TestWithParam<std::string> {};

TEST_P(OnTerrain, KeepsItsPromiseByBoostGraph) {
  const auto solver = builtin_solvers().choose(GetParam());
  std::size_t dearer = 0;
  for (const Instance& maze : assorted_terrain()) {
    const double bound = bound_of(solver, maze.moves, maze.grid->ground());
    const auto lowest = lowest_cost(maze);
    const Verdict legality = check_legality(maze, solve(GetParam(), maze));
    const Verdict verdict = check_bound(lowest, legality, maze, bound);
    ASSERT_NE(verdict.status, Status::invalid) << to_string(maze.moves) << verdict.reason;
    if (bound == 1) expect_same_cost(legality.cost, oracle_cost(maze), maze);
    // The checker must catch those that a solver misses.
    dearer += check_bound(lowest, legality, maze, 1).fault == Fault::not_shortest ? 1 : 0;
  }
  EXPECT_TRUE(dearer > 0 || solver.kind.with_terrain == Promise::lowest_cost);
}

INSTANTIATE_TEST_SUITE_P(, OnTerrain,
                         ::testing::Values("dijkstra", "astar", "astar:heuristic=landmarks",
                                           "astar:ties=high-g:order=ULDR", "astar:weight=3",
                                           "astar:heuristic=euclidean:ties=cell",
                                           "astar:heuristic=octile", "bfs", "dfs", "greedy",
                                           "bidirectional"),
                         test_name);

TEST(Terrain, TheCalendarQueueTakesCellsInTheOrderOfAHeap) {
  struct PlainHeap : solvers::Heap {
    explicit PlainHeap(Scratch& scratch) : solvers::Heap(scratch) {}
    void start(solvers::Node node, double key) { push(node, key); }
    void push(solvers::Node node, double key) { solvers::Heap::push(node, solvers::key_of(key)); }
  };
  Scratch scratch;
  for (const Instance& maze : assorted_terrain()) {
    for (const double weight : {0, 1, 4}) {
      const auto search = [&](auto make_list) {
        const solvers::TerrainMovement<4> movement(*maze.grid->terrain(), maze.moves);
        const auto estimate = [&](Cell cell) {
          return weight * movement.distance(cell, maze.goal);
        };
        const Solution solution = solvers::best_first<4>(
            maze, {scratch}, default_order, solvers::Unobserved(), estimate, movement, make_list);
        return std::tuple(solution.path, solution.counts.visited, solution.counts.expanded,
                          solution.counts.peak_frontier);
      };
      ASSERT_EQ(search(solvers::general_list),
                search([](Scratch& own, Size, const auto&) { return PlainHeap(own); }));
    }
  }
}

TEST(Terrain, DijkstraByBucketsIsDijkstraByAQueue) {
  struct Unheeded : Trace {
    void push_back(const Event& /*event*/) override {}
  } trace;
  Scratch scratch;
  const Solve search = builtin_solvers().choose("dijkstra:order=DRUL").make();
  for (const Instance& maze : assorted_terrain()) {
    for (const std::uint64_t budget : {no_limit, std::uint64_t{40}}) {
      const auto facts = [&](Trace* watcher) {
        const Solution found = search(maze, {scratch, budget, watcher});
        return std::tuple(found.status, found.path, found.counts.visited, found.counts.expanded,
                          found.counts.peak_frontier);
      };
      ASSERT_EQ(facts(nullptr), facts(&trace));
    }
  }
}

TEST(Terrain, AProofHoldsOnlyOfTheLowestCost) {
  Scratch scratch;
  int offered = 0;
  int held = 0;
  for (const char* name : {"dijkstra", "astar", "astar:weight=3"}) {
    const auto solver = builtin_solvers().choose(name);
    for (const Instance& maze : assorted_terrain()) {
      const auto cost = check_legality(maze, solver.make()(maze, {scratch})).cost;
      const Potentials proof = std::exchange(scratch.proof, nullptr);
      if (!proof || maze.start == maze.goal) continue;
      const Cost too_high(lowest_cost(maze)->value() * (1 + 1e-8));
      const auto stretched = [&](Cell first, std::span<double> potentials) {
        proof(first, potentials);
        for (double& potential : potentials) potential *= 1.001;
      };
      ASSERT_FALSE(proves_lowest(maze, too_high, proof));
      ASSERT_FALSE(proves_lowest(maze, too_high, stretched));
      ASSERT_FALSE(
          proves_lowest(maze, too_high, [](Cell, auto all) { std::ranges::fill(all, NAN); }));
      if (bound_of(solver, maze.moves) != 1) continue;
      ++offered;
      held += proves_lowest(maze, *cost, proof) ? 1 : 0;
    }
  }
  // Rounding spoils some where the costs are of very different sizes.
  EXPECT_GT(offered, 200);
  EXPECT_GT(held, 0.7 * offered);
}

TEST(Terrain, AProofMustCoverEveryDetourThatCouldPay) {
  // The straight way costs 12, and the way round the far end of the wall costs 10.
  Instance maze = drawn("S.G\n.#.\n.#.\n.#.\n...");
  Grid grid = *maze.grid;
  grid.lay_terrain([](int row, std::span<double> costs) {
    std::ranges::fill(costs, 1);
    if (row == 0) costs[1] = 11;
  });
  maze.grid = std::make_shared<const Grid>(grid);
  const auto blind_to_the_detour = [](Cell cell, std::span<double> potentials) {
    for (double& potential : potentials)
      potential = std::array{cell.row, 11, 12 - cell.row}[cell.col++];
  };
  EXPECT_EQ(lowest_cost(maze), Cost(10));
  EXPECT_FALSE(proves_lowest(maze, Cost(12), blind_to_the_detour));
}

TEST(Terrain, EvenCostsKeepTheTiesOfFlatGround) {
  for (const Rules rules : every_rule) {
    for (const Instance& flat : assorted_mazes(rules)) {
      Grid grid = *flat.grid;
      grid.lay_terrain([](int, std::span<double> costs) { std::ranges::fill(costs, 0.1); });
      const Instance priced{std::make_shared<const Grid>(grid), flat.start, flat.goal, rules};
      const auto count = [](const Instance& maze) {
        return GoalField(maze, GoalField::Extent::as_far_as_start).path_count();
      };
      ASSERT_NEAR(count(priced), count(flat), 1e-12 * count(flat));
      ASSERT_EQ(shortest_path(priced), shortest_path(flat));
    }
  }
}

TEST(Terrain, EventsHaveTheCostOfTheWayAlongTheParents) {
  struct LastCost : Trace {
    void push_back(const Event& event) override { costs[event.cell] = event.g.value(); }
    std::map<Cell, double> costs;
  };
  Scratch scratch;
  for (const char* name : {"bfs", "astar"}) {
    const Solve search = builtin_solvers().choose(name).make();
    for (const Instance& maze : assorted_terrain()) {
      LastCost trace;
      const auto cost = check_legality(maze, search(maze, {scratch, no_limit, &trace})).cost;
      if (!cost) continue;
      ASSERT_NEAR(trace.costs.at(maze.goal), cost->value(), 1e-9 * cost->value());
    }
  }
}

TEST(Terrain, StepsMeanNothingOnFlatGround) {
  for (const std::string& name : builtin_solvers().names()) {
    for (const Moves moves : {Moves::four, Moves::eight}) {
      Instance maze = generated("kruskal", {15, 15}, 0.35);
      maze.moves = moves;
      if (builtin_solvers().choose(name).kind.promise(moves) == Promise::unsupported) continue;
      const Path plain = solve(name, maze, 20'000).path;
      maze.moves.step = Rules::Step::mean4;
      EXPECT_NE(builtin_solvers().choose(name).kind.promise(maze.moves), Promise::unsupported);
      EXPECT_EQ(solve(name, maze, 20'000).path, plain) << name;
    }
  }
}

}  // namespace
}  // namespace mazemark::testing
