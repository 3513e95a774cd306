// Generators against published figures. A maze can be perfect and still be the wrong kind.
#include <gtest/gtest.h>

#include <map>

#include "mazemark/shortest.hpp"
#include "support/mazes.hpp"
#include "support/oracle.hpp"

namespace mazemark::testing {
namespace {

int dead_ends(const Grid& grid) {
  int count = 0;
  for (int row = 1; row < grid.height(); row += 2) {
    for (int col = 1; col < grid.width(); col += 2) {
      int doors = 0;
      for (const Direction side : {right, down, left, up})
        doors += grid.is_open(Cell{row, col} + steps[side]) ? 1 : 0;
      count += doors == 1 ? 1 : 0;
    }
  }
  return count;
}

/// At 100×100 rooms.
double dead_end_percent(const std::string& generator) {
  constexpr int mazes = 20;
  int total = 0;
  for (std::uint64_t number = 0; number < mazes; ++number)
    total += dead_ends(*generated(generator, {201, 201}, {}, number).grid);
  return total / 100.0 / mazes;
}

TEST(DeadEnds, MatchExactAndRemeasuredShares) {
  const std::map<std::string, double> shares{{"backtracker", 10.0},
                                             {"growing-tree:pick=newest", 10.0},
                                             {"binary-tree", 25.0},
                                             {"wilson", 29.4},
                                             {"aldous-broder", 29.4},
                                             {"kruskal", 30.5},
                                             {"prim", 30.5},
                                             {"prim:variant=edge", 32.4},
                                             {"prim:variant=cell", 35.6}};
  for (const auto& [generator, share] : shares)
    EXPECT_NEAR(dead_end_percent(generator), share, 0.25) << generator;
}

TEST(DeadEnds, MatchPullensRoundedShares) {
  EXPECT_NEAR(dead_end_percent("sidewinder"), 27, 1);
  // These three depend on choices that the table does not state.
  EXPECT_NEAR(dead_end_percent("hunt-and-kill"), 11, 2);
  EXPECT_NEAR(dead_end_percent("division"), 23, 2);
  EXPECT_NEAR(dead_end_percent("eller"), 28, 2);
}

TEST(DeadEnds, FollowTheGrowingTreesPickRule) {
  const double mixed = dead_end_percent("growing-tree");
  EXPECT_GT(mixed, dead_end_percent("growing-tree:pick=newest") + 5);
  EXPECT_LT(mixed, dead_end_percent("growing-tree:pick=random") - 5);
  EXPECT_LT(dead_end_percent("growing-tree:pick=oldest"), 5);
}

TEST(DeadEnds, AreOpenedByBraiding) {
  const auto catalogue = builtin_generators();
  for (const GeneratorKind& kind : catalogue.all()) {
    if (!kind.perfect) continue;
    const auto braided = [&](const std::string& share) {
      Random random(1);
      return dead_ends(
          catalogue.choose(kind.name + ":braid=" + share).make()({101, 101}, {}, random));
    };
    EXPECT_NEAR(braided("0.25"), 0.75 * braided("0"), 1.5) << kind.name;
    EXPECT_EQ(braided("1"), 0) << kind.name;
  }
}

/// Against the uniform distribution over the 192 spanning trees of 3×3 rooms.
double chi_square(const std::string& generator) {
  constexpr int trees = 192;
  constexpr int expected = 500;
  const Recipe recipe({builtin_generators().choose(generator), {7, 7}});
  std::map<std::uint64_t, int> seen;
  for (std::uint64_t number = 0; number < trees * expected; ++number)
    ++seen[recipe.build({number}).grid->checksum()];
  EXPECT_EQ(seen.size(), trees) << generator;
  double sum = 0;
  for (const auto& [tree, count] : seen) sum += (count - expected) * (count - expected);
  return sum / expected;
}

TEST(Uniformity, HoldsForWilsonAndAldousBroderAlone) {
  constexpr double critical = 257.1;  // p = 0.001, at 191 degrees of freedom
  EXPECT_LT(chi_square("wilson"), critical);
  EXPECT_LT(chi_square("aldous-broder"), critical);
  EXPECT_GT(chi_square("kruskal"), critical);
}

/// Of 20 grids, how many have a path from the top row to the bottom row.
int crossings(double density) {
  constexpr int side = 256;
  int crossed = 0;
  for (std::uint64_t number = 0; number < 20; ++number) {
    Grid grid = *generated("noise", {side, side}, density, number).grid;
    for (int col = 0; col < side; ++col) {
      grid.open({0, col});
      grid.open({side - 1, col});
    }
    crossed += lowest_cost({std::make_shared<const Grid>(grid), {0, 0}, {side - 1, 0}}) ? 1 : 0;
  }
  return crossed;
}

TEST(Noise, PercolatesAtTheKnownThreshold) {
  EXPECT_EQ(crossings(0.407 - 0.03), 20);
  EXPECT_EQ(crossings(0.407 + 0.03), 0);
}

TEST(Rooms, AreAllJoined) {
  for (const Density density : {Density{}, {0.1}, {0.3}, {0.6}}) {
    for (const Size size : {Size{3, 3}, {6, 41}, {64, 65}}) {
      EXPECT_EQ(shape_of(*generated("rooms", size, density).grid).regions, 1);
    }
  }
}

TEST(Cave, IsSmootherThanNoiseOfTheSameDensity) {
  const Instance cave = generated("cave", {100, 100}, 0.42);
  EXPECT_EQ(cave.grid->open_count(), 5800);
  EXPECT_LT(10 * shape_of(*cave.grid).regions,
            shape_of(*generated("noise", {100, 100}, 0.42).grid).regions);
  EXPECT_TRUE(oracle_cost(cave));
}

}  // namespace
}  // namespace mazemark::testing
