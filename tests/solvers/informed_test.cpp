// What sets each of the further solvers apart, in counts worked out by hand.
#include <gtest/gtest.h>

#include "mazemark/checker.hpp"
#include "mazemark/search/best_first.hpp"
#include "mazemark/shortest.hpp"
#include "support/mazes.hpp"

namespace mazemark::testing {
namespace {

Instance open_field(Size size, Moves moves) {
  Instance maze = generated("noise", size, 0.0);
  maze.moves = moves;
  return maze;
}

TEST(Informed, CrossAnOpenFieldWithoutADetour) {
  for (const char* solver : {"astar", "greedy"}) {
    EXPECT_EQ(solve(solver, open_field({50, 20}, Moves::four)).counts.expanded, 49 + 19);
    EXPECT_EQ(solve(solver, open_field({50, 20}, Moves::eight)).counts.expanded, 49);
  }
  EXPECT_EQ(solve("dijkstra", open_field({50, 20}, Moves::eight)).counts.expanded, 999);
  EXPECT_EQ(solve("jps", open_field({500, 200}, Moves::eight)).counts.expanded, 1);
}

TEST(Informed, KeepExactCostsOverLongPaths) {
  Instance maze = generated("backtracker", {601, 401}, 0.47);
  maze.moves = Moves::eight;
  for (const char* solver : {"astar", "dijkstra", "jps"}) {
    EXPECT_EQ(check(maze, solve(solver, maze), lowest_cost(maze), true).status, Status::found)
        << solver;
  }
}

TEST(BestFirst, TakesAnAuthorsOwnEstimate) {
  using namespace solvers;
  Scratch scratch;
  for (const Instance& maze : assorted_mazes(Moves::eight)) {
    const auto a_third = [&](Cell cell) { return open_distance<8>(cell, maze.goal) / 3; };
    const Solution solution = best_first<8>(maze, {scratch}, default_order, Unobserved{}, a_third);
    ASSERT_EQ(check_legality(maze, solution).cost, lowest_cost(maze));
  }
}

TEST(Jps, ScansAcrossWordsInEveryDirection) {
  for (const Moves moves : {Moves::four, Moves::eight}) {
    for (std::uint64_t number = 0; number < 200; ++number) {
      const int side = 110 + static_cast<int>(number % 25);
      Instance maze = generated("noise", {side, 245 - side}, 0.005, number, EndpointRule::random);
      maze.moves = moves;
      const auto optimal = lowest_cost(maze);
      ASSERT_EQ(check(maze, solve("jps", maze), optimal, true).status,
                optimal ? Status::found : Status::no_path)
          << number;
    }
  }
}

TEST(Bidirectional, StopsWhenTheSmallerSideRunsOut) {
  const Solution solution = solve("bidirectional", drawn("S....\n....#\n...#G"));
  EXPECT_EQ(solution.status, Status::no_path);
  EXPECT_EQ(solution.counts.visited, 4);
}

TEST(WallFollower, GoesRoundByItsHand) {
  const Instance ring = drawn("S..\n.#.\n.G.");
  EXPECT_EQ(solve("wall-follower", ring).path.size(), 4);
  EXPECT_EQ(solve("wall-follower:hand=left", ring).path.size(), 6);
}

TEST(WallFollower, GivesUpOnAnIslandAfterOneLap) {
  const Solution solution = solve("wall-follower", drawn("S..\n.G.\n..."));
  EXPECT_EQ(solution.status, Status::gave_up);
  EXPECT_EQ(solution.counts.expanded, 8);
}

TEST(WallFollower, SolvesEveryPerfectMaze) {
  for (std::uint64_t number = 0; number < 50; ++number) {
    const Instance maze = generated("wilson", {21, 15}, {}, number, EndpointRule::random);
    ASSERT_EQ(solve("wall-follower", maze).path, solve("bfs", maze).path);
  }
}

}  // namespace
}  // namespace mazemark::testing
