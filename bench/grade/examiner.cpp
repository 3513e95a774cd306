#include "examiner.hpp"

#include <algorithm>

#include "mazemark/answer.hpp"
#include "mazemark/shortest.hpp"
#include "printed_numbers.hpp"

namespace mazemark {
namespace {

constexpr std::size_t most_output_kept = 1U << 16U;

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

/// Names the slip in printing cells, if there is one, without which the path would be legal.
std::string_view slip_in(const Instance& maze, const Path& path, bool is_strict) {
  const auto is_legal = [&](const Path& mended) {
    return check_walk(maze, mended).cost.has_value();
  };
  const auto with_each = [&](auto mend) {
    Path mended = path;
    std::ranges::transform(mended, mended.begin(), mend);
    return mended;
  };
  // Unless the form is strict, such a habit would be the program's convention.
  if (is_strict) {
    if (is_legal({path.rbegin(), path.rend()})) return "backwards, from the goal to the start";
    if (is_legal(with_each([](Cell cell) { return Cell{cell.col, cell.row}; })))
      return "each column before its row";
    if (is_legal(with_each([](Cell cell) { return cell - Cell{1, 1}; })))
      return "cells counted from 1";
  }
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
  Verdict verdict = held_to(assignment, maze,
                            claims_a_path ? check_claim(maze, length) : Verdict{Status::no_path});
  if (verdict.fault == Fault::false_no_path && wants_length && !length)
    verdict.reason = "no length could be read, but there is a path";
  return verdict;
}

Verdict judge_path(const Path& path, const Instance& maze, const Assignment& assignment,
                   const Convention& convention) {
  Verdict verdict = held_to(assignment, maze, check_walk(maze, path));
  if (verdict.fault == Fault::false_no_path)
    verdict.reason = "no path could be read, but there is one";
  if (!verdict.step || !convention.form || !has_cells(*convention.form)) return verdict;
  if (const auto slip = slip_in(maze, path, assignment.is_strict); !slip.empty())
    verdict.reason += fmt::format("; it seems to print {}", slip);
  return verdict;
}

}  // namespace

Finish abridged(Finish run, const Instance& maze, const Assignment& assignment) {
  if (assignment.input == Assignment::Input::json && !run.failure) return run;
  // That is room for a drawing of a small maze after each step of its search.
  const std::size_t half = longest_printout + 512 * maze.grid->size().cells();
  const std::string_view output = run.output;
  if (run.failure) {
    run.output = plain_text(output.substr(0, most_output_kept));
  } else if (output.size() > 2 * half) {
    const std::string_view head = output.substr(0, half);
    const std::string_view tail = output.substr(output.size() - half);
    // Part of a line would lose the words that tell a path from chatter.
    run.output = plain_text(head.substr(0, head.rfind('\n') + 1)) +
                 plain_text(tail.substr(tail.substr(0, half / 2).find('\n') + 1));
  } else {
    run.output = plain_text(output);
  }
  run.output.shrink_to_fit();
  return run;
}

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
  Verdict verdict = wants_path ? judge_path(path, maze, assignment, convention)
                               : judge_claim(output, maze, assignment);
  // The cause may well be an answer in another form than the one that is looked for.
  const std::string_view text = trim(output);
  if (verdict.fault != Fault::none && (path.empty() || !lowest_cost(maze))) {
    verdict.reason += text.empty()
                          ? "; it printed nothing"
                          : fmt::format("; its output ends '{}'",
                                        excerpt(text.substr(text.find_last_of("\r\n") + 1)));
  }
  return {maze, path, verdict, kept};
}

}  // namespace mazemark
