// How an exam spends its time and gives its marks, with functions for programs and a clock that
// only they move.
#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "mazemark/formats.hpp"
#include "mazemark/grade.hpp"
#include "mazemark/shortest.hpp"
#include "support/mazes.hpp"

namespace mazemark::testing {
namespace {

class Sitting : public ::testing::Test {
 protected:
  static constexpr double for_ever = 1e9;

  static bool always(const Instance& /*maze*/) { return true; }
  static bool is_large(const Instance& maze) { return maze.grid->size().cells() >= 5000; }

  /// The program prints a shortest path where it is right, and else a cell that is in no maze.
  Marks sit(
      const std::function<bool(const Instance&)>& is_right,
      const std::function<double(const Instance&)>& seconds_for = [](auto&) { return 0; }) {
    const auto run = [&](const Instance& maze, os::Seconds timeout) -> Finish {
      timeouts.push_back(timeout.count());
      now += std::min(seconds_for(maze), timeout.count());
      if (seconds_for(maze) > timeout.count())
        return {"", Solution{.status = Status::timeout, .fault = Fault::no_answer}};
      const Path path = is_right(maze) ? solve("bfs", maze).path : Path{{-1, -1}};
      return {join(path, " ", [](Cell cell) { return to_string(cell); }),
              {},
              os::Seconds(seconds_for(maze))};
    };
    timeouts.clear();
    now = 0;
    return sit_exam(run, {}, suite, [&] { return os::Seconds(now); });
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
  EXPECT_EQ(marks.failed.size(), 2);
  EXPECT_EQ(marks.not_run.size(), suite.size() - 2);
}

TEST_F(Sitting, ASlowStartCostsNoMark) {
  const Marks marks = sit(always, [](const Instance& maze) { return is_large(maze) ? 5.4 : 3.5; });
  EXPECT_EQ(marks.passed, suite.size());
}

TEST_F(Sitting, AfterAHangASlowRightAnswerStillHasTheWholeTime) {
  const Marks marks = sit(always, [&](const Instance& maze) {
    if (maze.grid == suite[1].maze.grid) return for_ever;
    return maze.grid->height() % 2 == 0 ? 1.9 : 0.125;
  });
  EXPECT_EQ(marks.failed, std::vector{suite[1].name});
  EXPECT_EQ(marks.passed, suite.size() - 1);
}

TEST_F(Sitting, AfterThreeTimeoutsWhatIsNotQuickIsNotRun) {
  const auto hangs = [](const Instance& maze) { return maze.grid->height() > 3; };
  const Marks marks = sit(always, [&](auto& maze) { return hangs(maze) ? for_ever : 0.01; });
  const auto hanging =
      static_cast<std::size_t>(std::ranges::count_if(suite, hangs, &TestCase::maze));
  EXPECT_EQ(marks.passed, suite.size() - hanging);
  EXPECT_EQ(marks.failed.size(), 3);
  EXPECT_EQ(marks.not_run.size(), hanging - 3);
  EXPECT_LT(now, 8);
  EXPECT_EQ(marks.reasons.size(), suite.size());
  EXPECT_EQ(std::ranges::count(marks.reasons, "not run, after too many timeouts"), hanging - 3);
}

TEST_F(Sitting, ShrinkingEndsWhenItHasHadItsTime) {
  suite = {{"the only failure", generated("kruskal", {15, 15})}};
  const std::string only_failure = write_text(suite[0].maze);
  const auto is_right = [&](const Instance& maze) { return write_text(maze) != only_failure; };
  EXPECT_TRUE(sit(is_right).is_smallest);
  EXPECT_GT(timeouts.size(), suite.size() + 40);

  // A quick program has 40 runs, though they pass 1 s, and a slow one is cut off after 4 s.
  for (const auto& run : {std::pair(0.0625, 40U), std::pair(0.5, 9U)}) {
    const Marks marks = sit(is_right, [&](auto&) { return run.first; });
    EXPECT_FALSE(marks.is_smallest);
    EXPECT_FALSE(is_right(marks.failure.value().maze));
    EXPECT_EQ(timeouts.size(), suite.size() + run.second);
  }
}

class Marking : public Sitting {
 protected:
  using Program = std::function<Finish(const Instance&)>;

  static Finish prints(std::string text) { return {std::move(text), {}}; }
  static Finish prints_path(const Instance& maze) {
    return prints(join(solve("bfs", maze).path, " ", [](Cell cell) { return to_string(cell); }));
  }
  static Finish prints_length(const Instance& maze) {
    return prints(fmt::format("From 0 0: {}", solve("bfs", maze).path.size() - 1));
  }
  static Finish crash(std::optional<int> status, const std::string& errors) {
    const Solution failure{
        .status = Status::crashed, .reason = "it ended:\n" + errors, .fault = Fault::exited};
    return {"", failure, {}, status, errors};
  }

  Marks mark(const Program& program) {
    Marks marks = sit_exam([&](const Instance& maze, os::Seconds) { return program(maze); },
                           assignment, suite);
    EXPECT_EQ(marks.reasons.size(), suite.size());
    EXPECT_EQ(std::ranges::count(marks.reasons, ""), marks.passed);
    for (const std::string& reason : marks.reasons) EXPECT_EQ(reason.find('\n'), std::string::npos);
    return marks;
  }
  std::size_t lost(const Program& if_solvable, const Finish& if_not) {
    const auto program = [&](auto& maze) { return lowest_cost(maze) ? if_solvable(maze) : if_not; };
    return suite.size() - mark(program).passed;
  }

  static constexpr std::size_t unsolvable = 4;
  Assignment assignment;
};

TEST_F(Marking, AnExceptionOrAStatusMaySayNoPathButASegmentationFaultMayNot) {
  EXPECT_EQ(lost(prints_path, crash(1, "")), 0);
  EXPECT_EQ(lost(prints_path, crash({}, "terminate called after throwing an instance of 'int'")),
            0);
  EXPECT_EQ(lost(prints_path, crash({}, "")), unsolvable);
}

TEST_F(Marking, ASignForNoPathMustBeGivenForJustTheUnsolvableMazes) {
  const auto fails_once = [&](const std::string& error) {
    return [this, error](const Instance& maze) {
      return maze.grid == suite.back().maze.grid ? crash(1, error) : prints_path(maze);
    };
  };
  EXPECT_EQ(lost(fails_once("KeyError: (9, 9)"), crash(1, "KeyError: (2, 3)")), unsolvable + 1);
  EXPECT_EQ(lost(fails_once("RecursionError"), crash(1, "KeyError: (2, 3)")), 1);
  const auto crashes_at_a_corner = [](const Instance& maze) {
    return write_text(maze) == "2 2\nS#\n#G\n" ? crash(1, "IndexError") : prints_path(maze);
  };
  EXPECT_EQ(mark(crashes_at_a_corner).failed.size(), 1);
  EXPECT_EQ(mark([](auto&) { return crash(1, "KeyError"); }).passed, 0);
  EXPECT_EQ(lost([](auto&) { return prints(""); }, crash(1, "KeyError")), suite.size());
}

TEST_F(Marking, AHugeLengthMaySayNoPath) {
  assignment.answer = Assignment::Answer::length;
  for (const std::string huge : {"2147483647", "1e9", "1e+09", "1.0E9", "1000000000.0", "999999",
                                 "inf", "Infinity", "1.79769e+308", "18446744073709551615"})
    EXPECT_EQ(lost(prints_length, prints("From 0 0: " + huge + " in 0.25 s")), 0) << huge;
  for (const std::string other : {"0", "4", "see info"})
    EXPECT_EQ(lost(prints_length, prints("From 0 0: " + other)), unsolvable) << other;
  EXPECT_EQ(mark([](auto&) { return prints("999999"); }).passed, 0);
}

TEST_F(Marking, MovesAreNeverSaidToPutColumnsFirst) {
  suite = {{"row", drawn("S..G")}, {"bend", drawn("S.\n.G")}, {"wall", drawn("S.\n#G")}};
  const Marks marks = mark([](auto& maze) { return prints(maze.goal.row == 0 ? "RRR" : "DR"); });
  EXPECT_EQ(marks.reasons, (std::vector<std::string>{"", "", "(1,0) is a wall"}));
}

TEST_F(Marking, AReasonSaysFirstThatNothingCouldBeRead) {
  const Marks marks = mark([](auto&) { return prints("Hello"); });
  EXPECT_EQ(marks.passed, 0);
  EXPECT_EQ(marks.failure.value().verdict.reason,
            "no path could be read, but there is one; its output ends 'Hello'");
}

TEST_F(Marking, AColumnOfOneSymbolIsNoDrawing) {
  EXPECT_EQ(mark([](auto&) { return prints("y\ny\ny\ny\n"); }).passed, 0);
}

TEST_F(Marking, AGuessThatSeesOnlyTheSizeGetsHalf) {
  for (const char* terrain : {"flat", "random"}) {
    suite = test_suite(8, 1, terrain, Assignment::Answer::says);
    // Only the maze of two cells can have no twin.
    std::map<std::pair<int, int>, int> excess{{{2, 1}, -1}};
    for (const auto& [name, maze] : suite)
      excess[{maze.grid->width(), maze.grid->height()}] += lowest_cost(maze) ? 1 : -1;
    EXPECT_EQ(suite.size(), 71);
    for (const auto& [size, more_solvable] : excess) EXPECT_EQ(more_solvable, 0) << size.first;
  }
}

TEST_F(Marking, AnAnswerIsReadAtEitherEndOfALongOutput) {
  suite = test_suite(60, 1);
  const std::string flood = std::string(1U << 20U, '-') + '\n';
  const auto program = [&](const Instance& maze) {
    const std::string path = prints_path(maze).output + '\n';
    if (maze.grid->height() != 7) return prints(path);
    return prints(maze.grid->width() == 7 ? flood + path : path + flood);
  };
  EXPECT_EQ(mark(program).passed, suite.size());
}

TEST_F(Sitting, TheMarksSayWhetherAProgramStarted) {
  const auto marks = grade({{"a", {}, "./nowhere"}, {"b", {}, "true"}},
                           {.timeout = os::Seconds(600)}, {suite[0]}, {}, {}, [] {});
  EXPECT_FALSE(marks.at(0).has_started);
  EXPECT_TRUE(marks.at(1).has_started);
}

}  // namespace
}  // namespace mazemark::testing
