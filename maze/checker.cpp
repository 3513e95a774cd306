#include "mazemark/checker.hpp"

#include <cmath>
#include <cstdlib>
#include <utility>

#include "mazemark/errors.hpp"

namespace mazemark {
namespace {

template <class... Args>
Verdict invalid(Fault fault, std::optional<std::size_t> step, fmt::format_string<Args...> reason,
                Args&&... args) {
  return {Status::invalid, {}, fault, step, fmt::format(reason, std::forward<Args>(args)...)};
}

Verdict wrong_end(Fault fault, std::size_t step, const Instance& instance, const Path& path) {
  return invalid(fault, step, "the path runs from {} to {}, not from {} to {}",
                 to_string(path.front()), to_string(path.back()), to_string(instance.start),
                 to_string(instance.goal));
}

int sign(int value) { return static_cast<int>(value > 0) - static_cast<int>(value < 0); }
Cell step_towards(Cell from, Cell to) { return {sign(to.row - from.row), sign(to.col - from.col)}; }

/// Walks the line between two waypoints, of which the second has this index.
std::optional<Verdict> walk_line(const Instance& instance, Cell from, Cell to, std::size_t index,
                                 Cost& cost) {
  const Grid& grid = *instance.grid;
  if (!grid.contains(to))
    return invalid(Fault::outside, index, "{} is outside the maze", to_string(to));
  if (!grid.is_open(to)) return invalid(Fault::wall, index, "{} is a wall", to_string(to));
  const int rows = std::abs(to.row - from.row);
  const int cols = std::abs(to.col - from.col);
  const bool is_straight = (rows == 0) != (cols == 0);
  if (!is_straight && (instance.moves == Moves::four || rows != cols || rows == 0)) {
    return invalid(Fault::not_a_move, index, "{} to {} is not a move or a line of like moves",
                   to_string(from), to_string(to));
  }
  (is_straight ? cost.straight : cost.diagonal) += std::max(rows, cols);
  if (rows + cols == 1) return std::nullopt;
  for (const Cell step = step_towards(from, to); from != to; from = from + step) {
    const Cell next = from + step;
    if (!grid.is_open(next)) return invalid(Fault::wall, index, "{} is a wall", to_string(next));
    if (!grid.is_open({from.row, next.col}) || !grid.is_open({next.row, from.col}))
      return invalid(Fault::cut_corner, index, "{} to {} cuts a corner", to_string(from),
                     to_string(next));
  }
  return std::nullopt;
}

Verdict walk(const Instance& instance, const Path& path) {
  if (path.empty()) return invalid(Fault::empty_path, {}, "the path is empty");
  if (path.front() != instance.start) return wrong_end(Fault::wrong_start, 0, instance, path);
  Cost cost;
  for (std::size_t i = 1; i < path.size(); ++i) {
    const Cell from = path[i - 1];
    const Cell to = path[i];
    // Most paths are of single straight moves, which need only this.
    if (instance.grid->is_open(to) &&
        std::abs(to.row - from.row) + std::abs(to.col - from.col) == 1) {
      ++cost.straight;
    } else if (auto fault = walk_line(instance, from, to, i, cost)) {
      return std::move(*fault);
    }
  }
  if (path.back() != instance.goal)
    return wrong_end(Fault::wrong_goal, path.size() - 1, instance, path);
  return {.status = Status::found, .cost = cost};
}

}  // namespace

Verdict check_legality(const Instance& instance, const Solution& solution) {
  if (solution.status == Status::found) return walk(instance, solution.path);
  return {.status = solution.status, .fault = solution.fault, .reason = solution.reason};
}

Verdict check_against(std::optional<Cost> optimal, Verdict verdict, Moves moves,
                      bool must_be_optimal) {
  if (verdict.status == Status::no_path && optimal) {
    return invalid(Fault::false_no_path, {}, "it reports no path, but one costs {}",
                   to_string(*optimal, moves));
  }
  if (!verdict.cost) return verdict;
  if (!optimal || verdict.cost->weight() < optimal->weight()) {
    return invalid(Fault::beats_reference, {},
                   "its legal path beats the reference search, which is a fault in mazemark");
  }
  if (must_be_optimal && verdict.cost != optimal) {
    return invalid(Fault::not_shortest, {},
                   "it promises the lowest cost, {}, but its path costs {}",
                   to_string(*optimal, moves), to_string(*verdict.cost, moves));
  }
  return verdict;
}

Verdict check_bound(std::optional<Cost> optimal, Verdict verdict, Moves moves, double bound) {
  constexpr double rounding = 1e-9;
  verdict = check_against(optimal, std::move(verdict), moves, bound == 1);
  if (!verdict.cost || !optimal || std::isinf(bound) ||
      verdict.cost->value() <= bound * optimal->value() + rounding)
    return verdict;
  return invalid(Fault::over_bound, {},
                 "it promises at most {} times the lowest cost, {}, but its path costs {}", bound,
                 to_string(*optimal, moves), to_string(*verdict.cost, moves));
}

void fill_in(Path& path, Cost cost) {
  const std::size_t cells = std::size_t{cost.straight} + cost.diagonal + 1;
  if (path.size() == cells) return;
  const Path waypoints = std::exchange(path, {path.front()});
  path.reserve(cells);
  for (const Cell to : waypoints) {
    for (const Cell step = step_towards(path.back(), to); path.back() != to;)
      path.push_back(path.back() + step);
  }
}

}  // namespace mazemark
