// How grading spends its time, with functions for programs and a clock that only they move.
#include <gtest/gtest.h>

#include <algorithm>

#include "mazemark/formats.hpp"
#include "mazemark/grade.hpp"
#include "support/mazes.hpp"

namespace mazemark::testing {
namespace {

class Sitting : public ::testing::Test {
 protected:
  static constexpr double for_ever = 1e9;

  static bool always(const Instance& /*maze*/) { return true; }
  static bool is_large(const Instance& maze) { return maze.grid->size().cells() >= 5000; }

  Marks sit(
      const std::function<bool(const Instance&)>& is_right,
      const std::function<double(const Instance&)>& seconds_for = [](auto&) { return 0; }) {
    const auto try_maze = [&](const Instance& maze, os::Seconds timeout) {
      timeouts.push_back(timeout.count());
      now += std::min(seconds_for(maze), timeout.count());
      if (seconds_for(maze) > timeout.count())
        return Attempt{maze, {}, {.fault = Fault::no_answer}};
      return Attempt{maze, {}, {.fault = is_right(maze) ? Fault::none : Fault::bad_answer}};
    };
    timeouts.clear();
    now = 0;
    return sit_exam(try_maze, suite, os::Seconds(2), [&] { return os::Seconds(now); });
  }

  std::vector<TestCase> suite = test_suite(0, 1);
  /// Each run was given one of these.
  std::vector<double> timeouts;
  double now = 0;
};

/// Gives the maze without each row, column and wall in turn, where both its ends stay.
std::vector<Instance> mazes_just_smaller(const Instance& maze) {
  const std::string text = write_text(maze);
  const auto lines = words(text, "\n");
  const std::vector<std::string> rows(lines.begin() + 1, lines.end());
  std::vector<std::vector<std::string>> drawings;
  for (int row = 0; row < maze.grid->height(); ++row) {
    auto& fewer = drawings.emplace_back(rows);
    fewer.erase(fewer.begin() + row);
  }
  for (int col = 0; col < maze.grid->width(); ++col) {
    for (std::string& line : drawings.emplace_back(rows)) line.erase(col, 1);
    for (int row = 0; row < maze.grid->height(); ++row)
      if (rows[row][col] == '#') drawings.emplace_back(rows)[row][col] = '.';
  }
  std::vector<Instance> mazes;
  for (const auto& drawing : drawings) {
    const std::string joined = join(drawing, "\n");
    if (std::ranges::count(joined, 'S') + std::ranges::count(joined, 'G') == 2)
      mazes.push_back(drawn(joined));
  }
  return mazes;
}

TEST_F(Sitting, NoRowColumnOrWallCanGoFromTheSmallestMaze) {
  const auto is_right = [](const Instance& maze) {
    return solve("dfs", maze).path.size() == solve("bfs", maze).path.size();
  };
  const Marks marks = sit(is_right);
  EXPECT_TRUE(marks.is_smallest);
  EXPECT_FALSE(is_right(marks.failure.value().maze));
  const auto smaller = mazes_just_smaller(marks.failure->maze);
  EXPECT_FALSE(smaller.empty());
  for (const Instance& maze : smaller) EXPECT_TRUE(is_right(maze)) << write_text(maze);
}

TEST_F(Sitting, AFaultShrinksToItsCause) {
  const Marks never_up = sit([](const Instance& maze) { return maze.goal.row >= maze.start.row; });
  EXPECT_EQ(write_text(never_up.failure.value().maze), "2 1\nG\nS\n");
  const Marks ghost = sit([](const Instance& maze) {
    std::string without_walls = write_text(maze);
    std::ranges::replace(without_walls, '#', '.');
    return check_legality(maze, solve("bfs", drawn(without_walls))).fault == Fault::none;
  });
  const Grid& grid = *ghost.failure.value().maze.grid;
  EXPECT_EQ(grid.size().cells() - grid.open_count(), 1);
}

TEST_F(Sitting, AProgramThatNeverAnswersIsDroppedAfterTwoTimeouts) {
  const Marks marks = sit(always, [](auto&) { return for_ever; });
  EXPECT_EQ(marks.failed.size(), suite.size());
  EXPECT_EQ(timeouts, (std::vector{2.0, 2.0}));
}

TEST_F(Sitting, AfterAHangTheTimeoutIsShortButForTheLargeMaze) {
  const Marks marks = sit(always, [&](const Instance& maze) {
    if (is_large(maze)) return 1.5;
    return maze.grid == suite[1].maze.grid ? for_ever : 0.125;
  });
  EXPECT_EQ(marks.failed, std::vector{suite[1].name});
  EXPECT_EQ(timeouts.at(1), 2);
  for (std::size_t i = 2; i + 1 < suite.size(); ++i)
    EXPECT_NEAR(timeouts.at(i), 0.2 + 3 * 0.125, 1e-9);
  EXPECT_EQ(timeouts.at(suite.size() - 1), 2);
}

TEST_F(Sitting, AShrunkHangMustBeOneWithTheWholeTimeToo) {
  const auto seconds_for = [](const Instance& maze) {
    if (maze.grid->width() >= 5) return for_ever;
    return maze.grid->height() == 1 && maze.grid->width() == 4 ? 1.0 : 0.0;
  };
  const Marks marks = sit(always, seconds_for);
  EXPECT_EQ(seconds_for(marks.failure.value().maze), for_ever);
  EXPECT_FALSE(marks.is_smallest);
}

TEST_F(Sitting, ShrinkingEndsWhenItHasHadItsTime) {
  suite = {{"the only failure", generated("kruskal", {15, 15})}};
  const std::string only_failure = write_text(suite[0].maze);
  const auto is_right = [&](const Instance& maze) { return write_text(maze) != only_failure; };
  EXPECT_TRUE(sit(is_right).is_smallest);
  EXPECT_GT(timeouts.size(), suite.size() + 60);

  // A quick program has 60 runs, though they pass 2 s, and a slow one is cut off after 6 s.
  for (const auto& run : {std::pair(0.0625, 60U), std::pair(0.5, 13U)}) {
    const Marks marks = sit(is_right, [&](auto&) { return run.first; });
    EXPECT_FALSE(marks.is_smallest);
    EXPECT_FALSE(is_right(marks.failure.value().maze));
    EXPECT_EQ(timeouts.size(), suite.size() + run.second);
  }
}

TEST_F(Sitting, TheMarksSayWhetherAProgramStarted) {
  const auto marks =
      grade({"./nowhere", "true"}, {.timeout = os::Seconds(600)}, {suite[0]}, 1, {}, [] {});
  EXPECT_FALSE(marks.at(0).has_started);
  EXPECT_TRUE(marks.at(1).has_started);
}

}  // namespace
}  // namespace mazemark::testing
