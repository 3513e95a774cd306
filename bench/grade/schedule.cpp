#include "schedule.hpp"

#include <algorithm>

#include "mazemark/shortest.hpp"

namespace mazemark {
namespace {

/// On its first maze, a program may take this long to start.
constexpr os::Seconds longest_start{4};
/// No more cases get the whole time after this many timeouts.
constexpr int most_timeouts = 3;

bool has_hung(const Finish& finish) {
  return finish.failure && finish.failure->fault == Fault::no_answer;
}

}  // namespace

Finish Schedule::run(const Instance& maze, os::Seconds allowed) {
  Finish finish = run_(maze, allowed);
  if (!has_hung(finish)) start_up_ = std::min(start_up_.value_or(finish.own_time), finish.own_time);
  if (has_hung(finish))
    finish.failure->reason = fmt::format("no answer in {:g} s", timeout_.count());
  return finish;
}

Finish Schedule::run_in_full(const Instance& maze) {
  return run(maze, timeout_ + start_up_.value_or(longest_start));
}

Finish Schedule::run_briefly(const Instance& maze) {
  const os::Seconds start_up = start_up_.value_or(os::Seconds{});
  return run(maze, std::min(timeout_, timeout_ / 40 + start_up / 2) + start_up);
}

void Schedule::run_suite(const std::vector<TestCase>& suite,
                         const std::function<void(std::size_t, Finish)>& on_finish) {
  std::vector<std::size_t> put_off;
  int timeouts = 0;
  for (std::size_t i = 0; i < suite.size(); ++i) {
    if (timeouts > 1 && !has_answered()) return;
    // After a timeout, the quick answers are collected first.
    const bool is_brief = timeouts > 0 && has_answered();
    Finish finish = is_brief ? run_briefly(suite[i].maze) : run_in_full(suite[i].maze);
    if (is_brief && has_hung(finish)) {
      put_off.push_back(i);
      continue;
    }
    timeouts += has_hung(finish) ? 1 : 0;
    on_finish(i, std::move(finish));
  }
  // A program that is only slow is most likely slow on the large mazes that have a path.
  std::ranges::stable_sort(put_off, std::greater{}, [&](std::size_t i) {
    return std::pair(lowest_cost(suite[i].maze).has_value(), suite[i].maze.grid->size().cells());
  });
  for (const std::size_t i : put_off) {
    if (timeouts == most_timeouts) break;
    Finish finish = run_in_full(suite[i].maze);
    timeouts += has_hung(finish) ? 1 : 0;
    on_finish(i, std::move(finish));
  }
}

}  // namespace mazemark
