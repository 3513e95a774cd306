// How much time a program gets for each maze. All times are its own, as `run_once` counts them, so
// they do not depend on the machine's load.
#pragma once

#include "mazemark/exam.hpp"

namespace mazemark {

class Schedule {
 public:
  Schedule(RunOnMaze run, os::Seconds timeout) : run_(std::move(run)), timeout_(timeout) {}

  /// Hands over each run as it ends, with the index of its case. Some cases may not be run. Only a
  /// run with the whole time counts as a timeout.
  void run_suite(const std::vector<TestCase>& suite,
                 const std::function<void(std::size_t, Finish)>& on_finish);

  /// A timeout here shows only that the program is not quick.
  Finish run_briefly(const Instance& maze);

 private:
  [[nodiscard]] bool has_answered() const { return start_up_.has_value(); }
  Finish run_in_full(const Instance& maze);
  Finish run(const Instance& maze, os::Seconds allowed);

  RunOnMaze run_;
  os::Seconds timeout_;
  /// This is the least time in which it has ended.
  std::optional<os::Seconds> start_up_;
};

}  // namespace mazemark
