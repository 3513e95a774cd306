#include "examiner.hpp"

#include <algorithm>
#include <charconv>

#include "mazemark/formats.hpp"
#include "mazemark/shortest.hpp"

namespace mazemark {
namespace {

constexpr std::size_t most_output_kept = 1U << 16U;
constexpr std::string_view digits = "0123456789";

bool is_digit(char c) { return c >= '0' && c <= '9'; }

std::string input_for(const Instance& maze, const Assignment& assignment) {
  if (assignment.input == Assignment::Input::text) return write_text(maze);
  std::string rows = write_matrix(*maze.grid);
  std::ranges::replace(rows, ',', ' ');
  const Cell base{assignment.base, assignment.base};
  const auto [start, goal] = std::pair(maze.start + base, maze.goal + base);
  return fmt::format("{} {}\n{}{} {} {} {}\n", maze.grid->height(), maze.grid->width(), rows,
                     start.row, start.col, goal.row, goal.col);
}

/// Takes a whole number from the front, after any of these characters.
std::optional<int> take_number(std::string_view& text, std::string_view skipped) {
  constexpr int far = 1'000'000'000;
  text.remove_prefix(std::min(text.find_first_not_of(skipped), text.size()));
  // A number that is too large leaves this in place.
  int number = far;
  const char* const end = std::from_chars(text.begin(), text.end(), number).ptr;
  if (end == text.begin()) return std::nullopt;
  text.remove_prefix(end - text.begin());
  return std::clamp(number, -far, far);
}

Path pairs_in(std::string_view text, int base) {
  Path cells;
  for (std::size_t at = 0; (at = text.find_first_of("([{")) != std::string_view::npos;) {
    text.remove_prefix(at + 1);
    const auto row = take_number(text, " \t");
    const auto col = row ? take_number(text, " \t,;") : std::nullopt;
    if (col && trim(text.substr(0, 8), " \t").find_first_of(")]}") == 0)
      cells.push_back({*row - base, *col - base});
  }
  return cells;
}

/// A fraction, such as a time, is passed over. So is the sign of "a-1".
std::optional<int> last_whole_number(std::string_view text) {
  std::optional<int> last;
  for (std::size_t at = 0; (at = text.find_first_of(digits, at)) != std::string_view::npos;) {
    const bool is_negative =
        at > 0 && text[at - 1] == '-' &&
        (at == 1 || std::isalnum(static_cast<unsigned char>(text[at - 2])) == 0);
    std::string_view rest = text.substr(at);
    const int number = take_number(rest, "").value();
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

Verdict wrong(Fault fault, std::string reason, std::optional<std::size_t> step = {}) {
  return {.fault = fault, .step = step, .reason = std::move(reason)};
}

Verdict judge_claim(bool claims_a_path, std::optional<int> length, std::optional<Cost> shortest,
                    const Assignment& assignment) {
  if (!claims_a_path) return check_against(shortest, {Status::no_path}, Moves::four, false);
  if (!shortest) return wrong(Fault::bad_answer, "it reports a path, but there is none");
  const int moves = static_cast<int>(shortest->straight);
  // Every path between two cells has moves of one parity.
  const bool is_possible = !length || (*length >= moves && (*length - moves) % 2 == 0);
  if (is_possible && (!assignment.expects_shortest || length.value_or(moves) == moves))
    return {Status::found, shortest};
  return wrong(
      is_possible ? Fault::not_shortest : Fault::bad_answer,
      fmt::format("it gives {} as the length, but the fewest moves are {}", *length, moves));
}

/// A printed path lists every cell, where the checker would also take waypoints.
Verdict judge_steps(const Instance& maze, const Solution& solution) {
  const Path& path = solution.path;
  Verdict verdict = check_legality(maze, solution);
  const auto leap = std::ranges::adjacent_find(path, [](Cell from, Cell to) {
    return std::abs(std::int64_t{to.row} - from.row) + std::abs(std::int64_t{to.col} - from.col) !=
           1;
  });
  const std::size_t step = leap - path.begin() + 1;
  if (leap == path.end() || verdict.step.value_or(step) < step) return verdict;
  return wrong(Fault::not_a_move,
               fmt::format("{} to {} is not one move", to_string(leap[0]), to_string(leap[1])),
               step);
}

Verdict judge_path(Verdict legality, std::optional<Cost> shortest, const Assignment& assignment) {
  const auto cost = legality.cost;
  Verdict verdict =
      check_against(shortest, std::move(legality), Moves::four, assignment.expects_shortest);
  if (verdict.fault == Fault::not_shortest) {
    verdict.reason = fmt::format("its path has {} moves, but a shortest one has {}",
                                 cost.value().straight, shortest.value().straight);
  }
  return verdict;
}

/// Names the slip in printing, if there is one, without which the path would be legal.
std::string_view slip_in(const Instance& maze, const Path& path) {
  const auto is_legal = [&](const Path& mended) {
    return judge_steps(maze, {Status::found, mended}).cost.has_value();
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
    return "cells counted from 1, which needs --base 1";
  Path whole = path;
  if (whole.front() != maze.start) whole.insert(whole.begin(), maze.start);
  if (whole.back() != maze.goal) whole.push_back(maze.goal);
  return is_legal(whole) ? "the path without its start or its goal" : "";
}

Verdict judge_output(std::string_view output, Attempt& attempt, std::optional<Cost> shortest,
                     const Assignment& assignment) {
  if (assignment.answer == Assignment::Answer::says)
    return judge_claim(output.find(assignment.phrase) != std::string_view::npos, {}, shortest,
                       assignment);
  if (assignment.answer == Assignment::Answer::length) {
    const auto length = last_whole_number(output);
    return judge_claim(length && *length >= 0, length, shortest, assignment);
  }
  attempt.path = pairs_in(output, assignment.base);
  const Solution solution{attempt.path.empty() ? Status::no_path : Status::found, attempt.path};
  Verdict verdict = judge_path(judge_steps(attempt.maze, solution), shortest, assignment);
  if (const auto slip = verdict.step ? slip_in(attempt.maze, attempt.path) : ""; !slip.empty())
    verdict.reason += fmt::format("; it seems to print {}", slip);
  return verdict;
}

}  // namespace

Attempt examine(const CommandLine& program, const Assignment& assignment, const Instance& maze,
                std::chrono::duration<double> timeout, const std::stop_token& stop) {
  Attempt attempt{maze};
  const auto shortest = lowest_cost(maze);
  if (assignment.input == Assignment::Input::json) {
    const Solution solution = ask_in_json(program, maze, timeout, stop);
    return {maze, solution.path, judge_path(check_legality(maze, solution), shortest, assignment)};
  }
  const auto [output, failure] = run_once(program, input_for(maze, assignment), timeout, stop);
  attempt.verdict = failure ? check_legality(maze, *failure)
                            : judge_output(output, attempt, shortest, assignment);
  attempt.output = output.substr(0, most_output_kept);
  Verdict& verdict = attempt.verdict;
  if (verdict.fault == Fault::false_no_path) {
    verdict.reason = assignment.answer == Assignment::Answer::path
                         ? "there is a path, but it printed no cell in brackets"
                         : "there is a path, but it reports none";
  }
  // The cause may well be an answer in another form than the one that is looked for.
  const bool is_claim =
      verdict.fault == Fault::false_no_path || assignment.answer != Assignment::Answer::path;
  if (!failure && !attempt.has_passed() && (is_claim || !shortest) && !trim(output).empty())
    verdict.reason +=
        fmt::format("; its output ends '{}'", excerpt(words(trim(output), "\r\n").back()));
  return attempt;
}

}  // namespace mazemark
