// What sets each solver apart.
#include <gtest/gtest.h>

#include <deque>
#include <set>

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

TEST(Solvers, CrossAHugeMazeWithoutRecursion) {
  const Instance maze = generated("backtracker", {4095, 4095});
  const auto optimal = lowest_cost(maze);
  for (const char* solver : {"dfs", "bfs"}) {
    EXPECT_EQ(check(maze, solve(solver, maze), optimal, true).status, Status::found);
  }
}

}  // namespace
}  // namespace mazemark::testing
