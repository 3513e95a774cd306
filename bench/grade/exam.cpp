// One program's exam: it runs the suite, and its smallest failure is shrunk.
#include <set>

#include "schedule.hpp"
#include "scorer.hpp"
#include "shrink.hpp"

namespace mazemark {
namespace {

/// Shrinking ends once it has had both this many runs and this much time, or a few times that time.
constexpr int runs_to_shrink = 40;
constexpr os::Seconds time_to_shrink{1};

struct OutOfTime {};

using Judge = std::function<Attempt(const Instance&)>;

/// Returns whether it got to the end.
bool shrink_failure(Attempt& failure, const Judge& try_briefly, const os::Clock& clock) {
  const auto began = clock();
  std::set<std::uint64_t> tried;
  bool is_smallest = true;
  try {
    shrink(failure.maze, [&](const Instance& maze) {
      if (!tried.insert(checksum_of(maze)).second) return false;
      const os::Seconds spent = clock() - began;
      if (spent > (tried.size() > runs_to_shrink ? 1 : 4) * time_to_shrink) throw OutOfTime{};
      Attempt attempt = try_briefly(maze);
      // What hangs for a moment may only be slow, and might then be right or wrong.
      if (is_timeout(attempt)) is_smallest = false;
      if (attempt.has_passed() || is_timeout(attempt)) return false;
      failure = std::move(attempt);
      return true;
    });
  } catch (const OutOfTime&) {
    return false;
  }
  return is_smallest;
}

}  // namespace

Marks sit_exam(const RunOnMaze& run, const Assignment& assignment,
               const std::vector<TestCase>& suite, const os::Clock& clock) {
  Schedule schedule(run, assignment.timeout);
  Scorer scorer(assignment, suite);
  schedule.run_suite(suite,
                     [&](std::size_t i, Finish finish) { scorer.add(i, std::move(finish)); });
  Marks marks = scorer.finish();
  // Each try of a smaller hang would take the whole timeout.
  if (!marks.failure || is_timeout(*marks.failure)) return marks;
  const auto try_briefly = [&](const Instance& maze) {
    return scorer.judge(schedule.run_briefly(maze), maze);
  };
  marks.is_smallest = shrink_failure(*marks.failure, try_briefly, clock);
  return marks;
}

}  // namespace mazemark
