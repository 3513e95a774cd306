#include "examiner.hpp"

#include <algorithm>
#include <charconv>

#include "mazemark/answer.hpp"
#include "mazemark/shortest.hpp"

namespace mazemark {
namespace {

constexpr std::size_t most_output_kept = 1U << 16U;
constexpr std::string_view digits = "0123456789";

bool is_digit(char c) { return c >= '0' && c <= '9'; }

/// The text starts with a digit.
int take_number(std::string_view& text) {
  constexpr int far = 1'000'000'000;
  // A number that is too large leaves this in place.
  int number = far;
  const char* const end = std::from_chars(text.begin(), text.end(), number).ptr;
  text.remove_prefix(end - text.begin());
  return std::min(number, far);
}

/// A fraction, such as a time, is passed over. So is the sign of "a-1".
std::optional<int> last_whole_number(std::string_view text) {
  std::optional<int> last;
  for (std::size_t at = 0; (at = text.find_first_of(digits, at)) != std::string_view::npos;) {
    const bool is_negative =
        at > 0 && text[at - 1] == '-' &&
        (at == 1 || std::isalnum(static_cast<unsigned char>(text[at - 2])) == 0);
    std::string_view rest = text.substr(at);
    const int number = take_number(rest);
    bool is_whole = true;
    if (rest.size() > 1 && rest[0] == '.' && is_digit(rest[1])) {
      const std::string_view places = rest.substr(1, rest.find_first_not_of(digits, 1) - 1);
      is_whole = places == "0";
      rest.remove_prefix(places.size() + 1);
    }
    if (is_whole) last = is_negative ? -number : number;
    at = text.size() - rest.size();
  }
  return last;
}

/// Holds a verdict to the assignment, in words for a student.
Verdict held_to(const Assignment& assignment, const Instance& maze, Verdict legality) {
  const auto shortest = lowest_cost(maze);
  const auto cost = legality.cost;
  Verdict verdict =
      check_bound(shortest, std::move(legality), maze, assignment.expects_shortest ? 1 : no_bound);
  if (verdict.fault == Fault::not_shortest) {
    verdict.reason = fmt::format(
        fmt::runtime(assignment.has_terrain() ? "its path costs {}, but the cheapest costs {}"
                                              : "its path has {} moves, but a shortest one has {}"),
        cost.value().value(), shortest.value().value());
  }
  if (verdict.fault == Fault::false_no_path)
    verdict.reason = "there is a path, but it reports none";
  return verdict;
}

/// Names the slip in printing, if there is one, without which the path would be legal.
std::string_view slip_in(const Instance& maze, const Path& path) {
  const auto is_legal = [&](const Path& mended) {
    return check_walk(maze, mended).cost.has_value();
  };
  const auto with_each = [&](auto mend) {
    Path mended = path;
    std::ranges::transform(mended, mended.begin(), mend);
    return mended;
  };
  if (is_legal({path.rbegin(), path.rend()})) return "backwards, from the goal to the start";
  if (is_legal(with_each([](Cell cell) { return Cell{cell.col, cell.row}; })))
    return "each column before its row";
  if (is_legal(with_each([](Cell cell) { return cell - Cell{1, 1}; })))
    return "cells counted from 1";
  Path whole = path;
  if (whole.front() != maze.start) whole.insert(whole.begin(), maze.start);
  if (whole.back() != maze.goal) whole.push_back(maze.goal);
  return is_legal(whole) ? "the path without its start or its goal" : "";
}

Verdict judge_claim(std::string_view output, const Instance& maze, const Assignment& assignment) {
  const bool wants_length = assignment.answer == Assignment::Answer::length;
  const auto length = wants_length ? last_whole_number(output) : std::nullopt;
  const bool claims_a_path =
      wants_length ? length >= 0 : output.find(assignment.phrase) != std::string_view::npos;
  return held_to(assignment, maze,
                 claims_a_path ? check_claim(maze, length) : Verdict{Status::no_path});
}

Verdict judge_path(const Path& path, const Instance& maze, const Assignment& assignment) {
  Verdict verdict = held_to(assignment, maze, check_walk(maze, path));
  if (verdict.fault == Fault::false_no_path)
    verdict.reason = "there is a path, but it seems to give none";
  if (const auto slip = verdict.step ? slip_in(maze, path) : ""; !slip.empty())
    verdict.reason += fmt::format("; it seems to print {}", slip);
  return verdict;
}

}  // namespace

Attempt examine(const Finish& run, const Instance& maze, const Assignment& assignment,
                const Convention& convention) {
  const std::string& output = run.output;
  const std::string kept = output.substr(0, most_output_kept);
  if (run.failure) return {maze, {}, check_legality(maze, *run.failure), kept};
  if (assignment.input == Assignment::Input::json) {
    const Solution solution = solution_in_json(output);
    return {maze, solution.path, held_to(assignment, maze, check_legality(maze, solution)), kept};
  }

  const bool wants_path = assignment.wants_printed_path();
  const Path path = wants_path ? path_in(output, maze, convention) : Path();
  Verdict verdict =
      wants_path ? judge_path(path, maze, assignment) : judge_claim(output, maze, assignment);
  // The cause may well be an answer in another form than the one that is looked for.
  if (verdict.fault != Fault::none && (path.empty() || !lowest_cost(maze)) && !trim(output).empty())
    verdict.reason +=
        fmt::format("; its output ends '{}'", excerpt(words(trim(output), "\r\n").back()));
  return {maze, path, verdict, kept};
}

}  // namespace mazemark
