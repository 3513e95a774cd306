// One program's exam: it runs the whole suite, and only then are its answers read.
#include <algorithm>

#include "examiner.hpp"
#include "mazemark/shortest.hpp"
#include "schedule.hpp"
#include "shrink.hpp"

namespace mazemark {
namespace {

/// Shrinking ends once it has had both this many runs and this much time, or a few times that time.
constexpr int runs_to_shrink = 40;
constexpr os::Seconds time_to_shrink{1};

struct OutOfTime {};

bool is_timeout(const Attempt& attempt) { return attempt.verdict.fault == Fault::no_answer; }

/// The lower is the better to show. A wrong answer shrinks faster than a hang, and tells more.
auto rank_of(const Attempt& attempt) {
  return std::pair(is_timeout(attempt), attempt.maze.grid->size().cells());
}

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

Convention convention_of(const std::vector<std::optional<Finish>>& runs,
                         const Assignment& assignment, const std::vector<TestCase>& suite) {
  Convention plainest{.base = assignment.base};
  if (assignment.is_strict || !assignment.wants_printed_path()) return plainest;
  std::vector<Printout> printouts;
  for (std::size_t i = 0; i < suite.size(); ++i) {
    if (runs[i] && !runs[i]->failure) printouts.push_back({&suite[i].maze, runs[i]->output});
  }
  return printouts.empty() ? plainest : settle_convention(printouts, plainest);
}

/// To say the same of every maze is right now and then, but shows no search. Nor does a path of one
/// move, which a program prints by naming the ends.
bool shows_a_search(const std::vector<Attempt>& passes, const Assignment& assignment) {
  const auto has_way = [](const Attempt& pass) { return lowest_cost(pass.maze) > Cost(1); };
  const auto has_none = [](const Attempt& pass) { return !lowest_cost(pass.maze); };
  return std::ranges::any_of(passes, has_way) &&
         (assignment.answer != Assignment::Answer::says || std::ranges::any_of(passes, has_none));
}

}  // namespace

Marks sit_exam(const RunOnMaze& run, const Assignment& assignment,
               const std::vector<TestCase>& suite, const os::Clock& clock) {
  Schedule schedule(run, assignment.timeout);
  const auto runs = schedule.run_suite(suite);
  const Convention convention = convention_of(runs, assignment, suite);
  Marks marks;
  std::vector<Attempt> passes;
  for (std::size_t i = 0; i < suite.size(); ++i) {
    if (!runs[i]) {
      marks.not_run.push_back(suite[i].name);
      continue;
    }
    Attempt attempt = examine(*runs[i], suite[i].maze, assignment, convention);
    if (attempt.has_passed()) {
      passes.push_back(std::move(attempt));
      continue;
    }
    marks.failed.push_back(suite[i].name);
    if (!marks.failure || rank_of(attempt) < rank_of(*marks.failure))
      marks.failure = std::move(attempt);
  }
  if (!marks.failure || shows_a_search(passes, assignment)) {
    marks.passed = passes.size();
    if (assignment.wants_printed_path()) marks.convention = to_string(convention);
  } else if (!passes.empty() || !marks.failure->path.empty()) {
    // With no convention settled, the path that is blamed may be mere chatter.
    marks.remark = "no answer that needs a search could be read from it, so it has no marks";
  }
  // Each try of a smaller hang would take the whole timeout.
  if (!marks.failure || is_timeout(*marks.failure)) return marks;
  const auto try_briefly = [&](const Instance& maze) {
    return examine(schedule.run_briefly(maze), maze, assignment, convention);
  };
  marks.is_smallest = shrink_failure(*marks.failure, try_briefly, clock);
  return marks;
}

}  // namespace mazemark
