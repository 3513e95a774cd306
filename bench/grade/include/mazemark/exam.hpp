// Marks programs as students write them: each is started once a maze, and answers in its own words.
#pragma once

#include <functional>

#include "mazemark/assignment.hpp"
#include "mazemark/checker.hpp"
#include "mazemark/external.hpp"

namespace mazemark {

/// What a program made of one maze.
struct Attempt {
  Instance maze;
  /// This is as it was read, and may be illegal.
  Path path{};
  Verdict verdict{};
  /// This is the beginning of what it printed.
  std::string output{};

  [[nodiscard]] bool has_passed() const { return verdict.fault == Fault::none; }
};

/// A program's error output is cut to its last line, which names the error.
std::string in_one_line(const Verdict& verdict);

struct Marks {
  std::size_t passed = 0;
  /// These name the cases that it failed, and those that it was spared after too many timeouts.
  std::vector<std::string> failed{};
  std::vector<std::string> not_run{};
  /// Each case of the suite has here why it earned nothing, in a line, or else an empty text.
  std::vector<std::string> reasons{};
  /// This names its way of printing a path, if it has one.
  std::string convention{};
  /// This says why it has no marks, where its failure alone would mislead.
  std::string remark{};
  /// This is the smallest failure that was found. A program that cannot start fails the first case.
  std::optional<Attempt> failure{};
  /// No row, column or wall of that maze can go.
  bool is_smallest = false;
  /// If it could not be started, the failure's reason says why.
  bool has_started = true;
};

/// Runs one program on a maze, and allows it this much of its own time.
using RunOnMaze = std::function<Finish(const Instance&, os::Seconds)>;

/// Runs a program on the suite, judges it and shrinks its failure. The clock limits only the last.
Marks sit_exam(const RunOnMaze& run, const Assignment& assignment,
               const std::vector<TestCase>& suite, const os::Clock& clock = os::steady_time);

}  // namespace mazemark
