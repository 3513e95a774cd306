#include "scorer.hpp"

#include <algorithm>

#include "examiner.hpp"
#include "mazemark/shortest.hpp"
#include "mazemark/text.hpp"
#include "no_path_sign.hpp"
#include "printed_numbers.hpp"

namespace mazemark {
namespace {

/// The convention is settled once this many runs, or this much output, wait to be read.
constexpr std::size_t most_unread_runs = 64;
constexpr std::size_t most_unread_bytes = 1U << 25U;

/// A wrong answer shrinks faster than a hang, and tells more.
void keep_better_to_show(std::optional<Attempt>& kept, Attempt attempt) {
  const auto rank_of = [](const Attempt& failure) {
    return std::pair(is_timeout(failure), failure.maze.grid->size().cells());
  };
  if (!kept || rank_of(attempt) < rank_of(*kept)) kept = std::move(attempt);
}

}  // namespace

std::string in_one_line(const Verdict& verdict) {
  constexpr std::size_t longest = 200;
  auto lines = words(verdict.reason, "\n");
  if (lines.empty()) return std::string(to_string(verdict.fault));
  // Java lists its calls after the error.
  while (lines.size() > 2 && trim(lines.back()).starts_with("at ")) lines.pop_back();
  const std::string first = excerpt(lines.front(), longest);
  return lines.size() == 1 ? first : first + ' ' + excerpt(trim(lines.back()), longest);
}

void Scorer::add(std::size_t index, Finish run) {
  run = abridged(std::move(run), suite_[index].maze, assignment_);
  if (convention_ || run.failure) return record(index, run);
  unread_bytes_ += run.output.size();
  unread_.emplace_back(index, std::move(run));
  if (unread_.size() == most_unread_runs || unread_bytes_ > most_unread_bytes) settle();
}

void Scorer::settle() {
  std::vector<Printout> printouts;
  for (const auto& [index, run] : unread_) {
    if (run.output.size() <= longest_printout)
      printouts.push_back({&suite_[index].maze, run.output});
  }
  convention_ = Convention{.base = assignment_.base};
  if (!assignment_.is_strict && assignment_.wants_printed_path())
    convention_ = settle_convention(printouts, *convention_);
  for (const auto& [index, run] : std::exchange(unread_, {})) record(index, run);
}

void Scorer::record(std::size_t index, const Finish& run) {
  const Instance& maze = suite_[index].maze;
  Result& result =
      results_[index].emplace(Result{lowest_cost(maze), "", no_path_sign(run, maze, assignment_)});
  // A run that failed is not read, so it needs no convention.
  Attempt attempt = examine(run, maze, assignment_, convention_.value_or(Convention()));
  if (attempt.has_passed()) return;
  result.reason = in_one_line(attempt.verdict);
  if (const auto number = last_whole_number(run.output); number && result.lowest && !run.failure)
    result.gives_length =
        *number == result.lowest->value() || *number == result.lowest->value() + 1;
  keep_better_to_show(result.lowest ? solvable_failure_ : unsolvable_failure_, std::move(attempt));
}

void Scorer::accept_no_path_sign() {
  const auto is_unsolvable = [](const auto& result) { return result && !result->lowest; };
  const auto first = std::ranges::find_if(results_, is_unsolvable);
  const std::string sign = first == results_.end() ? "" : first->value().sign;
  const auto agrees = [&](const auto& result) {
    return !result || (result->sign == sign) == is_unsolvable(result);
  };
  if (sign.empty() || !std::ranges::all_of(results_, agrees)) return;
  no_path_sign_ = sign;
  unsolvable_failure_.reset();
  for (auto& result : results_) {
    if (result && !result->lowest) result->reason.clear();
  }
}

/// To say the same of every maze is right now and then, but shows no search. Nor does a path of one
/// move, which a program prints by naming the ends.
bool Scorer::shows_a_search() const {
  const auto passes_one = [&](auto is_such) {
    return std::ranges::any_of(results_, [&](const auto& result) {
      return result && result->reason.empty() && is_such(result->lowest);
    });
  };
  return passes_one([](auto lowest) { return lowest > Cost(1); }) &&
         (assignment_.answer != Assignment::Answer::says ||
          passes_one([](auto lowest) { return !lowest; }));
}

std::string Scorer::why_no_marks() const {
  const auto count = [&](auto is_such) {
    return std::ranges::count_if(results_, [&](auto& one) { return one && is_such(*one); });
  };
  const auto solvable = count([](const Result& result) { return result.lowest.has_value(); });
  if (assignment_.wants_printed_path() &&
      2 * count([](const Result& result) { return result.gives_length; }) > solvable)
    return "only lengths could be read from it, and those are marked with --answer length";
  const bool has_passes = count([](const Result& result) { return result.reason.empty(); }) > 0;
  // With no convention settled, the path that is blamed may be mere chatter.
  if (has_passes || (solvable_failure_ && !solvable_failure_->path.empty()))
    return "no answer that needs a search could be read from it, so it has no marks";
  return "";
}

Marks Scorer::finish() {
  if (!convention_) settle();
  accept_no_path_sign();
  Marks marks{.failure = solvable_failure_};
  if (unsolvable_failure_) keep_better_to_show(marks.failure, *unsolvable_failure_);
  if (marks.failure && !shows_a_search()) {
    marks.remark = why_no_marks();
  } else if (assignment_.wants_printed_path()) {
    marks.convention = to_string(convention_.value());
  }
  for (std::size_t i = 0; i < suite_.size(); ++i) {
    const std::optional<Result>& result = results_[i];
    if (!result) marks.not_run.push_back(suite_[i].name);
    if (result && !result->reason.empty()) marks.failed.push_back(suite_[i].name);
    const std::string reason = result ? result->reason : "not run, after too many timeouts";
    marks.reasons.push_back(reason.empty() ? marks.remark : reason);
  }
  marks.passed = std::ranges::count(marks.reasons, "");
  return marks;
}

Attempt Scorer::judge(Finish run, const Instance& maze) const {
  run = abridged(std::move(run), maze, assignment_);
  if (!no_path_sign_.empty() && !lowest_cost(maze) &&
      no_path_sign(run, maze, assignment_) == no_path_sign_)
    return {maze};
  return examine(run, maze, assignment_, convention_.value());
}

}  // namespace mazemark
