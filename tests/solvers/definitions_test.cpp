// What sets each solver apart.
#include <gtest/gtest.h>

#include <deque>
#include <map>
#include <set>

#include "mazemark/all_paths.hpp"
#include "mazemark/checker.hpp"
#include "mazemark/shortest.hpp"
#include "support/mazes.hpp"

namespace mazemark::testing {
namespace {

TEST(Backtrack, FindsThePathOfDfs) {
  int compared = 0;
  for (const std::string order : {"RDLU", "URDL"}) {
    for (const Instance& maze : assorted_mazes(Moves::four)) {
      const Solution slow = solve("backtrack:order=" + order, maze, 20'000);
      if (slow.status != Status::found) continue;
      ASSERT_EQ(slow.path, solve("dfs:order=" + order, maze).path);
      ++compared;
    }
  }
  EXPECT_GT(compared, 500);
}

Counts plain_bfs_counts(const Instance& maze) {
  std::deque<Cell> queue{maze.start};
  std::set<Cell> marked{maze.start};
  std::size_t peak = 1;
  while (!queue.empty() && queue.front() != maze.goal) {
    const Cell cell = queue.front();
    queue.pop_front();
    for (const Direction side : {right, down, left, up}) {
      const Cell next = cell + steps[side];
      if (maze.grid->is_open(next) && marked.insert(next).second) queue.push_back(next);
    }
    peak = std::max(peak, queue.size());
  }
  return {marked.size(), marked.size() - queue.size(), peak};
}

TEST(Bfs, CountsAsAPlainQueueDoes) {
  auto mazes = assorted_mazes(Moves::four);
  // From the middle of a wide room, the queue outgrows its first ring.
  mazes.push_back({generated("noise", {601, 601}, 0).grid, {300, 300}, {300, 600}});
  for (const Instance& maze : mazes) {
    const Counts ours = solve("bfs", maze).counts;
    const Counts plain = plain_bfs_counts(maze);
    ASSERT_EQ(ours.visited, plain.visited);
    ASSERT_EQ(ours.expanded, plain.expanded);
    ASSERT_EQ(ours.peak_frontier, plain.peak_frontier);
  }
}

TEST(Dfs, PeakIsItsLongestTrail) {
  EXPECT_EQ(solve("dfs", drawn("GS....")).counts.peak_frontier, 5);
}

TEST(Tremaux, FindsThePathOfDfsAndWalksNoPassageThrice) {
  for (const Instance& maze : assorted_mazes(Moves::four)) {
    const Solution solution = solve("tremaux", maze);
    ASSERT_EQ(solution.path, solve("dfs", maze).path);
    // A grid has fewer than two passages for each cell.
    ASSERT_LE(solution.counts.expanded, 4 * solution.counts.visited.value());
  }
}

TEST(DeadEndFilling, LeavesOnlyThePathOfAPerfectMaze) {
  const Instance maze = generated("wilson", {21, 15}, {}, 3, EndpointRule::random);
  const Solution solution = solve("dead-end-filling", maze);
  EXPECT_EQ(solution.path, solve("bfs", maze).path);
  EXPECT_EQ(solution.counts.expanded, maze.grid->open_count() - 1);
}

TEST(Iddfs, ExpandsEachRoundAnew) {
  // The rounds to the depths 0, 1, 2 and 3 expand 1, 2, 3 and 3 cells.
  EXPECT_EQ(solve("iddfs", drawn("S..G")).counts.expanded, 9);
  EXPECT_EQ(solve("ida-star", drawn("S..G")).counts.expanded, 3);
}

TEST(RandomDfs, IsDecidedByItsMazeAndFavoursNoSide) {
  std::map<Cell, int> first_steps;
  for (int width = 3; width < 403; ++width) {
    const Instance maze{generated("noise", {width, 3}, 0.0).grid, {1, 1}, {2, 2}};
    const Path path = solve("dfs:order=random", maze).path;
    ASSERT_EQ(path, solve("dfs:order=RANDOM", maze).path);
    ASSERT_TRUE(check_walk(maze, path).cost);
    ++first_steps[path[1]];
  }
  EXPECT_EQ(first_steps.size(), 4);
  for (const auto& [cell, count] : first_steps) EXPECT_NEAR(count, 100, 30);
}

TEST(AllPaths, AreThoseOfThePublishedSequences) {
  // These are A007764 and A140518 of the On-Line Encyclopedia of Integer Sequences.
  for (const auto& [side, moves, expected] : {std::tuple(2, Moves::four, 2U),
                                              {3, Moves::four, 12U},
                                              {4, Moves::four, 184U},
                                              {5, Moves::four, 8512U},
                                              {3, Moves::eight, 235U}}) {
    Instance maze = generated("noise", {side, side}, 0.0);
    maze.moves = moves;
    std::set<Path> paths;
    for_each_path(maze, [&](const Path& path) { return paths.insert(path).second; });
    EXPECT_EQ(paths.size(), expected);
  }
}

TEST(Solvers, CrossAHugeMazeWithoutRecursion) {
  const Instance maze = generated("backtracker", {4095, 4095});
  const auto optimal = lowest_cost(maze);
  for (const char* solver : {"dfs", "bfs"}) {
    EXPECT_EQ(check(maze, solve(solver, maze), optimal, true).status, Status::found);
  }
}

}  // namespace
}  // namespace mazemark::testing
