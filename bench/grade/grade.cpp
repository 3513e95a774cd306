#include "mazemark/grade.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <mutex>

#include "examiner.hpp"
#include "mazemark/source.hpp"
#include "mazemark/system/orphans.hpp"
#include "shrink.hpp"

namespace mazemark {
namespace {

using os::Seconds;

/// A program that has never answered is asked no more after this many timeouts.
constexpr int most_silences = 2;
/// Shrinking ends once it has had both this many runs and this much time, or a few times that time.
constexpr int runs_to_shrink = 60;
constexpr Seconds time_to_shrink{2};

struct OutOfTime {};

bool has_hung(const Attempt& attempt) { return attempt.verdict.fault == Fault::no_answer; }

/// The lower is the better to shrink. A wrong answer shrinks faster than a hang, and tells more.
auto rank_of(const Attempt& attempt) {
  return std::pair(has_hung(attempt), attempt.maze.grid->size().cells());
}

struct Exam {
  Marks sit(const std::vector<TestCase>& suite) {
    Marks marks;
    int hangs = 0;
    for (const auto& [name, maze] : suite) {
      if (hangs >= most_silences && !quickest) {
        marks.failed.push_back(name);
        continue;
      }
      // A slow program needs all its time for the large case, which is the last.
      const bool is_short = hangs > 0 && quickest && &maze != &suite.back().maze;
      Attempt attempt = try_on(maze, is_short ? short_timeout() : timeout);
      if (attempt.has_passed()) {
        ++marks.passed;
        continue;
      }
      marks.failed.push_back(name);
      hangs += has_hung(attempt) ? 1 : 0;
      const bool is_sure = !is_short || !has_hung(attempt);
      if (is_sure && (!marks.failure || rank_of(attempt) < rank_of(*marks.failure)))
        marks.failure = std::move(attempt);
    }
    if (marks.failure) marks.is_smallest = shrink_failure(*marks.failure);
    return marks;
  }

  Attempt try_on(const Instance& maze, Seconds allowed) {
    const auto began = clock();
    Attempt attempt = try_maze(maze, allowed);
    const Seconds took = clock() - began;
    if (!has_hung(attempt)) quickest = std::min(quickest.value_or(took), took);
    return attempt;
  }

  [[nodiscard]] Seconds short_timeout() const {
    return std::min(timeout, timeout / 10 + 3 * quickest.value_or(Seconds{}));
  }

  /// Returns whether it got to the end.
  bool shrink_failure(Attempt& failure) {
    const bool seeks_hangs = has_hung(failure);
    const auto began = clock();
    std::vector<Attempt> smaller;
    std::set<std::uint64_t> tried;
    bool is_smallest = true;
    try {
      shrink(failure.maze, [&](const Instance& maze) {
        if (!tried.insert(checksum_of(maze)).second) return false;
        const Seconds spent = clock() - began;
        const bool has_had_its_runs = tried.size() > runs_to_shrink && spent > time_to_shrink;
        if (has_had_its_runs || spent > (seeks_hangs ? 2 : 3) * time_to_shrink) throw OutOfTime{};
        Attempt attempt = try_on(maze, short_timeout());
        // What hangs for a moment may only be slow, and might then be right or wrong.
        if (has_hung(attempt) && !seeks_hangs) is_smallest = false;
        if (attempt.has_passed() || (has_hung(attempt) && !seeks_hangs)) return false;
        smaller.push_back(std::move(attempt));
        return true;
      });
    } catch (const OutOfTime&) {
      is_smallest = false;
    }
    // A hang must be one with the whole time too. Failing that, a larger maze is tried.
    for (int tries = 0; tries < 2 && !smaller.empty(); ++tries, is_smallest = false) {
      Attempt attempt =
          has_hung(smaller.back()) ? try_on(smaller.back().maze, timeout) : smaller.back();
      if (!attempt.has_passed()) {
        failure = std::move(attempt);
        break;
      }
      smaller.resize(smaller.size() / 2);
    }
    return is_smallest;
  }

  TryMaze try_maze;
  Seconds timeout;
  os::Clock clock;
  /// This is the least that it has taken to end, which is about its time to start.
  std::optional<Seconds> quickest{};
};

Marks marks_of(const std::string& command, const Assignment& assignment,
               const std::vector<TestCase>& suite, os::Orphans& orphans,
               const std::stop_token& stop) {
  try {
    const CommandLine program(command);
    const auto try_maze = [&](const Instance& maze, Seconds timeout) {
      Attempt attempt = examine(program, assignment, maze, timeout, stop);
      orphans.sweep();
      return attempt;
    };
    return sit_exam(try_maze, suite, assignment.timeout);
  } catch (const InputError& error) {
    const Verdict verdict{
        .status = Status::crashed, .fault = Fault::exited, .reason = error.what()};
    Marks marks{.failure = Attempt{suite.front().maze, {}, verdict}, .has_started = false};
    for (const TestCase& test : suite) marks.failed.push_back(test.name);
    return marks;
  }
}

}  // namespace

Marks sit_exam(const TryMaze& try_maze, const std::vector<TestCase>& suite, Seconds timeout,
               const os::Clock& clock) {
  return Exam{try_maze, timeout, clock}.sit(suite);
}

std::vector<Marks> grade(const std::vector<std::string>& commands, const Assignment& assignment,
                         const std::vector<TestCase>& suite, unsigned threads,
                         const std::stop_token& stop, const std::function<void()>& on_marks) {
  os::Orphans orphans;
  std::vector<Marks> marks(commands.size());
  std::atomic<std::size_t> next = 0;
  std::mutex mutex;
  const auto work = [&] {
    for (std::size_t i = 0; (i = next++) < commands.size();) {
      marks[i] = marks_of(commands[i], assignment, suite, orphans, stop);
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
