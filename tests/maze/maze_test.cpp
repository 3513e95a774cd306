#include <gtest/gtest.h>

#include "mazemark/checker.hpp"
#include "mazemark/regions.hpp"
#include "mazemark/shortest.hpp"
#include "mazemark/symmetry.hpp"
#include "support/mazes.hpp"
#include "support/oracle.hpp"

namespace mazemark::testing {
namespace {

TEST(Grid, TransposesAndFlipsAcrossWordBoundaries) {
  const Grid grid = *generated("noise", {130, 67}).grid;
  const Grid transposed = grid.transposed();
  const Grid flipped = grid.upside_down();
  ASSERT_EQ(transposed.size(), (Size{67, 130}));
  std::uint64_t seen = 0;
  for (int row = 0; row < grid.height(); ++row) {
    for (int col = 0; col < grid.width(); ++col) {
      ASSERT_EQ(grid.is_open({row, col}), transposed.is_open({col, row}));
      ASSERT_EQ(grid.is_open({row, col}), flipped.is_open({66 - row, col}));
      if (!grid.is_open({row, col})) continue;
      ASSERT_EQ(grid.nth_open(seen++), (Cell{row, col}));
    }
  }
  EXPECT_EQ(grid.open_count(), seen);
}

TEST(Length, WeightsSortAsTrueLengthsDoWhereDoublesCannot) {
  // Successive solutions of a² − 2b² = ±1: a and b√2 are as close as whole numbers allow.
  for (std::uint64_t a = 1, b = 1; b < max_cells && a < max_cells; a += 2 * b, b = a - b) {
    const Length straight{static_cast<std::uint32_t>(a), 0};
    const Length diagonal{0, static_cast<std::uint32_t>(b)};
    EXPECT_EQ(straight.weight() < diagonal.weight(), a * a < 2 * b * b) << a;
  }
}

TEST(Reference, AgreesWithBoostGraph) {
  for (const Rules moves : every_rule) {
    for (const Instance& maze : assorted_mazes(moves)) {
      ASSERT_NEAR(lowest_cost(maze).value_or(Cost{999'999}).value(),
                  oracle_cost(maze).value_or(999'999), 1e-9);
    }
  }
}

TEST(Reference, FindsTheLargestRegion) {
  for (const Instance& maze : assorted_mazes(Moves::four)) {
    const GraphShape region = shape_of(largest_region(*maze.grid));
    ASSERT_EQ(region.regions, 1);
    ASSERT_EQ(region.cells, shape_of(*maze.grid).largest_region);
  }
}

TEST(Reference, CountsShortestPaths) {
  EXPECT_TRUE(has_one_shortest_path(drawn("S.G\n.#.\n...")));
  EXPECT_FALSE(has_one_shortest_path(drawn("S..\n.#.\n..G")));
  EXPECT_FALSE(has_one_shortest_path(drawn("S.#\n.#G")));
  EXPECT_TRUE(has_one_shortest_path(drawn("S..\n...\n..G", Moves::eight)));
  EXPECT_FALSE(has_one_shortest_path(drawn("S..\n..G", Moves::eight)));
}

std::string verdict_on(const Solution& solution, Rules moves = Moves::four,
                       bool must_be_optimal = false) {
  const Instance maze = drawn("S.G\n.#.\n...", moves);
  const Verdict verdict = check(maze, solution, Cost{2}, must_be_optimal);
  return fmt::format("{} {}", to_string(verdict.status), verdict.reason);
}

TEST(Checker, NamesEachKindOfFault) {
  const auto found = [](Path path) { return Solution{Status::found, std::move(path)}; };
  const Solution detour = found({{0, 0}, {1, 0}, {2, 0}, {2, 1}, {2, 2}, {1, 2}, {0, 2}});
  const Solution shortcut = found({{0, 0}, {0, 1}, {1, 2}, {0, 2}});
  EXPECT_EQ(verdict_on(found({{0, 0}, {0, 1}, {0, 2}}), Moves::four, true), "found ");
  EXPECT_EQ(verdict_on(detour), "found ");
  EXPECT_EQ(verdict_on(detour, Moves::four, true),
            "invalid it promises the lowest cost, 2, but its path costs 6");
  EXPECT_EQ(verdict_on(found({})), "invalid the path is empty");
  EXPECT_EQ(verdict_on(found({{0, 0}, {0, 1}})),
            "invalid the path runs from (0,0) to (0,1), not from (0,0) to (0,2)");
  EXPECT_EQ(verdict_on(found({{0, 0}, {0, 2}})), "found ");
  EXPECT_EQ(verdict_on(found({{0, 0}, {0, 0}, {0, 1}, {0, 2}})),
            "invalid (0,0) to (0,0) is not a move or a line of like moves");
  EXPECT_EQ(verdict_on(found({{0, 0}, {0, 1}, {1, 1}, {0, 2}})), "invalid (1,1) is a wall");
  EXPECT_EQ(verdict_on(found({{0, 0}, {-1, 0}, {0, 2}})), "invalid (-1,0) is outside the maze");
  EXPECT_EQ(verdict_on(shortcut), "invalid (0,1) to (1,2) is not a move or a line of like moves");
  EXPECT_EQ(verdict_on(shortcut, Moves::eight), "invalid (0,1) to (1,2) cuts a corner");
  EXPECT_EQ(verdict_on({Status::no_path}), "invalid it reports no path, but one costs 2");
  EXPECT_EQ(verdict_on({Status::gave_up}), "gave_up ");
}

TEST(Checker, GivesTheCodeAndTheStepOfTheFirstFault) {
  const Instance maze = drawn("S.G\n.#.\n...", Moves::eight);
  const auto fault_in = [&](Path path) {
    const Verdict verdict = check_legality(maze, {Status::found, std::move(path)});
    return fmt::format("{} {}", to_string(verdict.fault), verdict.step.value());
  };
  EXPECT_EQ(fault_in({{0, 1}, {0, 2}}), "wrong_start 0");
  EXPECT_EQ(fault_in({{0, 0}, {0, 1}}), "wrong_goal 1");
  EXPECT_EQ(fault_in({{0, 0}, {0, 1}, {1, 1}, {2, 1}}), "wall 2");
  EXPECT_EQ(fault_in({{0, 0}, {-1, 0}}), "outside 1");
  EXPECT_EQ(fault_in({{0, 0}, {1, 2}}), "not_a_move 1");
  EXPECT_EQ(fault_in({{0, 0}, {0, 1}, {1, 2}, {0, 2}}), "cut_corner 2");
  EXPECT_EQ(to_string(Fault::exception), "exception");
}

TEST(CanonicalHash, SeesThroughTurnsAndPadding) {
  const auto hash_of = [](std::string_view text) { return canonical_hash(*drawn(text).grid); };
  EXPECT_EQ(hash_of("..#\n#.."), hash_of("####\n##.#\n#..#\n#.##\n####"));
  EXPECT_EQ(hash_of("..#\n#.."), hash_of("#..#\n..##"));
  EXPECT_NE(hash_of("..#\n#.."), hash_of("...\n#.#"));
}

}  // namespace
}  // namespace mazemark::testing
