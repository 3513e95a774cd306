// A*'s variants, and the solvers that skip across open ground.
#include <gtest/gtest.h>

#include "mazemark/checker.hpp"
#include "mazemark/random.hpp"
#include "mazemark/shortest.hpp"
#include "support/mazes.hpp"

namespace mazemark::testing {
namespace {

TEST(AStarVariant, KeepsItsBound) {
  for (const std::string spelling :
       {"astar:weight=1.5", "astar:weight=3:ties=high-g", "astar:heuristic=zero:weight=2",
        "astar:heuristic=euclidean", "astar:heuristic=landmarks",
        "astar:heuristic=octile:ties=low-g", "astar:heuristic=manhattan:ties=cell"}) {
    for (const Rules moves : every_rule) {
      const double bound = bound_of(builtin_solvers().choose(spelling), moves);
      for (const Instance& maze : assorted_mazes(moves)) {
        const Verdict verdict = check_bound(
            lowest_cost(maze), check_legality(maze, solve(spelling, maze)), maze, bound);
        ASSERT_NE(verdict.status, Status::invalid) << spelling << ": " << verdict.reason;
      }
    }
  }
}

TEST(AStarVariant, BreaksTiesAsAsked) {
  const Instance open = drawn("S...\n....\n....\n...G");
  EXPECT_EQ(solve("astar:ties=high-g", open).counts.expanded, 6);
  EXPECT_EQ(solve("astar:ties=low-g", open).counts.expanded, 15);
  EXPECT_EQ(solve("astar:ties=cell", open).counts.expanded, 15);
  EXPECT_EQ(solve("astar:ties=cell", drawn("G...\n....\n....\n...S")).counts.expanded, 6);
}

std::shared_ptr<Grid> scattered_blocks(Random& random) {
  const Size size{30 + static_cast<int>(random.below(150)),
                  30 + static_cast<int>(random.below(150))};
  Grid walls(size);
  for (std::uint32_t block = random.below(120); block > 0; --block) {
    const Cell corner{static_cast<int>(random.below(size.height)),
                      static_cast<int>(random.below(size.width))};
    const Cell way = steps[random.below(8)];
    for (Cell cell = corner; walls.contains(cell) && random.below(12) > 0; cell = cell + way)
      walls.open(cell);
  }
  auto grid = std::make_shared<Grid>(size);
  for (int row = 0; row < size.height; ++row) {
    for (int col = 0; col < size.width; ++col) {
      if (!walls.is_open({row, col})) grid->open({row, col});
    }
  }
  return grid;
}

TEST(PreparedSolver, FindsTheLowestCostAcrossWideOpenGround) {
  Random random(1);
  Scratch scratch;
  for (int round = 0; round < 90; ++round) {
    const auto grid = scattered_blocks(random);
    const auto solver = builtin_solvers().choose(std::array{"jps", "ch", "hub-labels"}[round % 3]);
    const Moves moves = round % 2 == 0 ? Moves::four : Moves::eight;
    const auto prepared = solver.kind.prepare(*grid, moves, solver.arguments);
    const auto any_cell = [&] { return grid->nth_open(random.below(grid->open_count())); };
    for (int query = 0; query < 30; ++query) {
      const Instance maze{grid, any_cell(), any_cell(), moves};
      const Solution solution = solver.make()(maze, {scratch, no_limit, nullptr, prepared.get()});
      const Verdict verdict = check(maze, solution, lowest_cost(maze), true);
      ASSERT_NE(verdict.status, Status::invalid) << solver.label() << ": " << verdict.reason;
    }
  }
}

TEST(HubLabels, GiveWayToAHierarchyOnAMapThatIsTooLong) {
  std::string rows;
  for (const char* repeated : {"....", ".#..", "...#"}) {
    for (int i = 0; i < 1100; ++i) rows += repeated;
    rows += "..\n";
  }
  rows.front() = 'S';
  rows[rows.size() - 2] = 'G';
  const Instance maze = drawn(rows, Moves::eight);
  const Solution solution = solve("hub-labels", maze);
  EXPECT_EQ(check(maze, solution, lowest_cost(maze), true).status, Status::found);
  EXPECT_EQ(solution.counts.expanded, solve("ch", maze).counts.expanded);
}

TEST(Waypoints, AreCheckedAtEveryCellBetween) {
  const auto fault_of = [](std::string_view rows, const Path& path) {
    return check_legality(drawn(rows, Moves::eight), {Status::found, path}).fault;
  };
  EXPECT_EQ(fault_of("S..\n...\n..G", {{0, 0}, {2, 2}}), Fault::none);
  EXPECT_EQ(fault_of("S..\n.#.\n..G", {{0, 0}, {2, 2}}), Fault::wall);
  EXPECT_EQ(fault_of("S..\n..#\n..G", {{0, 0}, {2, 2}}), Fault::cut_corner);
  EXPECT_EQ(fault_of("S..\n..G", {{0, 0}, {1, 2}}), Fault::not_a_move);
  EXPECT_EQ(fault_of("S#G", {{0, 0}, {0, 2}}), Fault::wall);
}

}  // namespace
}  // namespace mazemark::testing
