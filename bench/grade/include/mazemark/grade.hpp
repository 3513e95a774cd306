// Marks programs as students write them: each is started once a maze, and answers in its own words.
#pragma once

#include <functional>
#include <stop_token>

#include "mazemark/checker.hpp"
#include "mazemark/system/clock.hpp"

namespace mazemark {

struct Assignment {
  enum class Input : std::uint8_t { text, matrix, json };
  /// With `says`, a program has found a path if its output holds the phrase.
  enum class Answer : std::uint8_t { path, length, says };

  Input input = Input::text;
  Answer answer = Answer::path;
  std::string phrase{};
  /// The first row and column have this number.
  int base = 0;
  bool expects_shortest = true;
  os::Seconds timeout{2};
};

struct TestCase {
  std::string name;
  Instance maze;
};

/// The cases that catch the usual faults, and then this many random mazes.
std::vector<TestCase> test_suite(std::uint64_t random_count, std::uint64_t seed);

/// What a program made of one maze.
struct Attempt {
  Instance maze;
  /// This is as it was printed, and may be illegal.
  Path path{};
  Verdict verdict{};
  /// This is the beginning of what it printed.
  std::string output{};

  [[nodiscard]] bool has_passed() const { return verdict.fault == Fault::none; }
};

struct Marks {
  std::size_t passed = 0;
  /// These name the cases that it failed.
  std::vector<std::string> failed{};
  /// This is the smallest failure that was found. A program that cannot start fails the first case.
  std::optional<Attempt> failure{};
  /// No row, column or wall of that maze can go.
  bool is_smallest = false;
  /// If it could not be started, the failure's reason says why.
  bool has_started = true;
};

/// Tries one program on a maze, within this time.
using TryMaze = std::function<Attempt(const Instance&, os::Seconds)>;

/// Tries a program on the suite, and shrinks its failure.
Marks sit_exam(const TryMaze& try_maze, const std::vector<TestCase>& suite, os::Seconds timeout,
               const os::Clock& clock = os::steady_time);

/// Grades each command, and calls `on_marks` after each, from one thread at a time. It takes over
/// the orphans of this process, to end those that the programs leave behind.
std::vector<Marks> grade(const std::vector<std::string>& commands, const Assignment& assignment,
                         const std::vector<TestCase>& suite, unsigned threads,
                         const std::stop_token& stop, const std::function<void()>& on_marks);

}  // namespace mazemark
