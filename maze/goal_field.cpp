#include "mazemark/goal_field.hpp"

#include <queue>

#include "flood.hpp"

namespace mazemark {

GoalField::GoalField(Instance instance, Extent extent)
    : instance_(std::move(instance)),
      stride_(instance_.grid->width() + 2),
      costs_(stride_ * (instance_.grid->height() + 2), unreached) {
  const Cell last = extent == Extent::whole ? Cell{-1, -1} : instance_.start;
  const auto go_on = [&](Cell cell, Cost cost) {
    costs_[index_of(cell)] = cost;
    return cell != last;
  };
  if (instance_.moves == Moves::four) {
    StraightFlood(*instance_.grid).spread(instance_.goal, go_on);
  } else {
    spread_diagonally(*instance_.grid, instance_.goal, go_on, [](Cell, Cost) { return true; });
  }
}

std::optional<Cost> GoalField::cost_from(Cell cell) const {
  const Cost cost = costs_[index_of(cell)];
  return cost == unreached ? std::nullopt : std::optional(cost);
}

bool GoalField::is_optimal(Cell cell, Direction move) const {
  const Cell next = cell + steps[move];
  if (costs_[index_of(next)].after(move) != costs_[index_of(cell)]) return false;
  return !is_diagonal(move) || (instance_.grid->is_open({cell.row, next.col}) &&
                                instance_.grid->is_open({next.row, cell.col}));
}

Path GoalField::path(const std::array<Direction, 8>& order) const {
  const auto cost = cost_from(instance_.start);
  if (!cost) return {};
  Path path(cost->straight + cost->diagonal + 1, instance_.start);
  Cell here = instance_.start;
  for (Cell& next : std::span(path).subspan(1)) {
    // Which way a maze turns cannot be foreseen, so all moves are tried without a branch.
    unsigned optimal = 0;
    const Cost* const own = &costs_[index_of(here)];
    for (unsigned i = 0; i < 4; ++i) {
      const Cost beside =
          own[steps[order[i]].row * static_cast<int>(stride_) + steps[order[i]].col];
      optimal |= static_cast<unsigned>(std::bit_cast<std::uint64_t>(beside.after(right)) ==
                                       std::bit_cast<std::uint64_t>(*own))
                 << i;
    }
    unsigned first = std::countr_zero(optimal | 1U << 4U);
    while (first >= 4 && !is_optimal(here, order[first])) ++first;
    next = here = here + steps[order[first]];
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

}  // namespace mazemark
