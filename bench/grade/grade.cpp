#include "mazemark/grade.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <map>
#include <mutex>

#include "examiner.hpp"
#include "mazemark/source.hpp"
#include "orphans.hpp"
#include "shrink.hpp"

namespace mazemark {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

/// After this many, a program no longer gets the whole timeout.
constexpr int full_timeouts = 2;
/// Shrinking ends once it has had both this many runs and this much time.
constexpr int runs_to_shrink = 150;
constexpr Seconds time_to_shrink{5};

struct OutOfTime {};

bool has_hung(const Attempt& attempt) { return attempt.verdict.fault == Fault::no_answer; }

class Exam {
 public:
  Exam(const std::string& command, const Assignment& assignment, std::stop_token stop)
      : program_(command), assignment_(assignment), stop_(std::move(stop)) {}

  Marks sit(const std::vector<TestCase>& suite) {
    Marks marks;
    int hangs = 0;
    for (const auto& [name, maze] : suite) {
      if (hangs >= 2 * full_timeouts && !slowest_) {
        marks.failed.push_back(name);  // It has never answered at all.
        continue;
      }
      // The large case is the one that a slow program needs its time for.
      const bool is_short = hangs >= full_timeouts && &maze != &suite.back().maze;
      Attempt attempt = try_on(maze, is_short ? short_timeout() : assignment_.timeout);
      if (attempt.has_passed()) {
        ++marks.passed;
        continue;
      }
      marks.failed.push_back(name);
      hangs += has_hung(attempt) ? 1 : 0;
      // A wrong answer shrinks faster than a hang, and tells more.
      const auto rank = [](const Attempt& it) {
        return std::pair(has_hung(it), it.maze.grid->size().cells());
      };
      const bool is_sure = !is_short || !has_hung(attempt);
      if (is_sure && (!marks.failure || rank(attempt) < rank(*marks.failure)))
        marks.failure = std::move(attempt);
    }
    if (marks.failure) marks.is_smallest = shrink_failure(*marks.failure);
    return marks;
  }

 private:
  Attempt try_on(const Instance& maze, Seconds timeout) {
    const auto began = Clock::now();
    Attempt attempt = examine(program_, assignment_, maze, timeout, stop_);
    const Seconds took = Clock::now() - began;
    if (!has_hung(attempt)) slowest_ = std::max(slowest_.value_or(took), took);
    Orphans::sweep();
    return attempt;
  }

  [[nodiscard]] Seconds short_timeout() const {
    return std::min(assignment_.timeout,
                    assignment_.timeout / 20 + 3 * slowest_.value_or(Seconds{}));
  }

  /// Returns whether it got to the end.
  bool shrink_failure(Attempt& failure) {
    const bool seeks_hangs = has_hung(failure);
    const auto began = Clock::now();
    std::vector<Attempt> smaller;
    std::set<std::uint64_t> tried;
    bool is_smallest = true;
    try {
      shrink(failure.maze, [&](const Instance& maze) {
        if (!tried.insert(checksum_of(maze)).second) return false;
        const Seconds spent = Clock::now() - began;
        if (spent > time_to_shrink &&
            (seeks_hangs || tried.size() > runs_to_shrink || spent > 4 * time_to_shrink))
          throw OutOfTime{};
        Attempt attempt = try_on(maze, short_timeout());
        if (attempt.has_passed() || (has_hung(attempt) && !seeks_hangs)) return false;
        smaller.push_back(std::move(attempt));
        return true;
      });
    } catch (const OutOfTime&) {
      is_smallest = false;
    }
    // What hangs for a moment may only be slow. So it gets the whole time, and so does a larger
    // one.
    for (int tries = 0; tries < 2 && !smaller.empty(); ++tries, is_smallest = false) {
      Attempt attempt = has_hung(smaller.back()) ? try_on(smaller.back().maze, assignment_.timeout)
                                                 : smaller.back();
      if (!attempt.has_passed()) {
        failure = std::move(attempt);
        break;
      }
      smaller.resize(smaller.size() / 2);
    }
    return is_smallest;
  }

  CommandLine program_;
  const Assignment& assignment_;
  std::stop_token stop_;
  /// This is the longest that it has taken to end.
  std::optional<Seconds> slowest_;
};

Marks marks_of(const std::string& command, const Assignment& assignment,
               const std::vector<TestCase>& suite, const std::stop_token& stop) {
  try {
    return Exam(command, assignment, stop).sit(suite);
  } catch (const InputError& error) {
    Marks marks{.failure = Attempt{
                    suite.front().maze,
                    {},
                    {.status = Status::crashed, .fault = Fault::exited, .reason = error.what()}}};
    for (const TestCase& test : suite) marks.failed.push_back(test.name);
    return marks;
  }
}

}  // namespace

std::vector<Marks> grade(const std::vector<std::string>& commands, const Assignment& assignment,
                         const std::vector<TestCase>& suite, unsigned threads,
                         const std::stop_token& stop, const std::function<void()>& on_marks) {
  const Orphans orphans;
  std::vector<Marks> marks(commands.size());
  std::atomic<std::size_t> next = 0;
  std::mutex mutex;
  const auto work = [&] {
    for (std::size_t i = 0; (i = next++) < commands.size();) {
      marks[i] = marks_of(commands[i], assignment, suite, stop);
      const std::scoped_lock lock(mutex);
      on_marks();
    }
  };
  std::vector<std::future<void>> workers(std::min<std::size_t>(threads, commands.size()));
  for (auto& worker : workers) worker = std::async(std::launch::async, work);
  for (auto& worker : workers) worker.get();
  return marks;
}

}  // namespace mazemark
