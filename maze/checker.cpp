#include "mazemark/checker.hpp"

#include <cstdlib>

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

Verdict walk(const Instance& instance, const Path& path) {
  if (path.empty()) return invalid(Fault::empty_path, {}, "the path is empty");
  if (path.front() != instance.start) return wrong_end(Fault::wrong_start, 0, instance, path);
  const Grid& grid = *instance.grid;
  Cost cost;
  for (std::size_t i = 1; i < path.size(); ++i) {
    const Cell from = path[i - 1];
    const Cell to = path[i];
    if (!grid.is_open(to)) {
      return grid.contains(to)
                 ? invalid(Fault::wall, i, "{} is a wall", to_string(to))
                 : invalid(Fault::outside, i, "{} is outside the maze", to_string(to));
    }
    const int rows = std::abs(to.row - from.row);
    const int cols = std::abs(to.col - from.col);
    if (rows + cols == 1) {
      ++cost.straight;
    } else if (instance.moves == Moves::four || rows != 1 || cols != 1) {
      return invalid(Fault::not_a_move, i, "{} to {} is not one move", to_string(from),
                     to_string(to));
    } else if (!grid.is_open({from.row, to.col}) || !grid.is_open({to.row, from.col})) {
      return invalid(Fault::cut_corner, i, "{} to {} cuts a corner", to_string(from),
                     to_string(to));
    } else {
      ++cost.diagonal;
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

}  // namespace mazemark
