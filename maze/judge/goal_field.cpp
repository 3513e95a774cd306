#include "mazemark/goal_field.hpp"

#include <queue>

#include "flood.hpp"
#include "mazemark/checker.hpp"
#include "mazemark/errors.hpp"

namespace mazemark {

GoalField::GoalField(Instance instance, Extent extent)
    : instance_(std::move(instance)),
      stride_(instance_.grid->width() + 2),
      costs_(stride_ * (instance_.grid->height() + 2), unreached) {
  const Cell last = extent == Extent::whole ? Cell{-1, -1} : instance_.start;
  const auto go_on = [first = &costs_[index_of({0, 0})], stride = stride_, last](Cell cell,
                                                                                 Cost cost) {
    first[cell.row * stride + cell.col] = cost;
    return cell != last;
  };
  flood(*instance_.grid, instance_.moves, instance_.goal, go_on, [](Cell, Cost) { return true; });
}

std::optional<Cost> GoalField::cost_from(Cell cell) const {
  const Cost cost = costs_[index_of(cell)];
  return cost == unreached ? std::nullopt : std::optional(cost);
}

bool GoalField::is_optimal(Cell cell, Direction move) const {
  const Rules rules = instance_.moves;
  return costs_[index_of(cell + steps[move])] + rules.cost_of(move) == costs_[index_of(cell)] &&
         clears_corners(rules, *instance_.grid, cell, steps[move]);
}

Path GoalField::path(const Order& order) const {
  if (!cost_from(instance_.start)) return {};
  const Cost straight = instance_.moves.cost_of(right);
  Path path;
  path.reserve(static_cast<std::size_t>(cost_from(instance_.start)->value()) + 1);
  path.push_back(instance_.start);
  for (Cell here = instance_.start; here != instance_.goal; path.push_back(here)) {
    // Which way a maze turns cannot be foreseen, so all moves are tried without a branch.
    unsigned optimal = 0;
    const Cost* const own = &costs_[index_of(here)];
    for (unsigned i = 0; i < 4; ++i) {
      const Cost beside =
          own[steps[order[i]].row * static_cast<int>(stride_) + steps[order[i]].col];
      optimal |= static_cast<unsigned>(std::bit_cast<std::uint64_t>(beside + straight) ==
                                       std::bit_cast<std::uint64_t>(*own))
                 << i;
    }
    unsigned first = std::countr_zero(optimal | 1U << 4U);
    while (first >= 4 && !is_optimal(here, order[first])) ++first;
    here = here + steps[order[first]];
  }
  return path;
}

double GoalField::path_count() const {
  if (!cost_from(instance_.start)) return 0;
  // All shortest paths to a cell have as many moves, so the ways are summed a move at a time.
  std::vector<double> ways(costs_.size());
  std::queue<Cell> cells({instance_.start});
  ways[index_of(instance_.start)] = 1;
  for (; !cells.empty(); cells.pop()) {
    const Cell here = cells.front();
    for (Direction move = 0; move < direction_count(instance_.moves); ++move) {
      if (!is_optimal(here, move)) continue;
      double& onward = ways[index_of(here + steps[move])];
      if (onward == 0) cells.push(here + steps[move]);
      onward += ways[index_of(here)];
    }
  }
  return ways[index_of(instance_.goal)];
}

Path shortest_path(const Instance& maze, const Order& order) {
  const GoalField field(maze, GoalField::Extent::as_far_as_start);
  Path path = field.path(order);
  const Verdict verdict =
      check_bound(field.cost_from(maze.start), check_walk(maze, path), maze.moves, 1);
  if (is_failure(verdict.status))
    throw WorkError("a shortest path failed the check: {}", verdict.reason);
  return path;
}

}  // namespace mazemark
