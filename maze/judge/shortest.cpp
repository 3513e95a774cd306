#include "mazemark/shortest.hpp"

#include "flood.hpp"
#include "mazemark/goal_field.hpp"

namespace mazemark {

std::optional<Cost> lowest_cost(const Instance& instance, std::optional<Cost> known) {
  std::optional<Cost> goal_cost;
  const auto go_on = [&, goal = instance.goal](Cell cell, Cost cost) {
    if (cell == goal) goal_cost = cost;
    return cell != goal;
  };
  const std::uint64_t bound = known ? known->weight() : UINT64_MAX;
  flood(*instance.grid, instance.moves, instance.start, go_on,
        [bound, goal = instance.goal, rules = instance.moves](Cell cell, Cost cost) {
          return (cost + cost_without_walls(cell, goal, rules)).weight() <= bound;
        });
  return goal_cost;
}

Cost cost_without_walls(Cell from, Cell to, Rules rules) {
  const std::uint32_t rows = std::abs(to.row - from.row);
  const std::uint32_t cols = std::abs(to.col - from.col);
  const std::uint32_t diagonals = rules.neighbours == Moves::four ? 0 : std::min(rows, cols);
  return rules.cost_of(right) * (rows + cols - 2 * diagonals) +
         rules.cost_of(down_right) * diagonals;
}

double search_nanoseconds_a_cell(Rules rules) { return rules.neighbours == Moves::four ? 2 : 40; }

bool has_one_shortest_path(const Instance& instance) {
  return GoalField(instance, GoalField::Extent::as_far_as_start).path_count() == 1;
}

Cell nearest_goal(const Grid& grid, Cell start, std::span<const Cell> goals) {
  Cell nearest = goals.front();
  if (goals.size() == 1) return nearest;
  Grid is_goal(grid.size());
  for (const Cell goal : goals) is_goal.open(goal);
  StraightFlood(grid).spread(start, [&](Cell cell, std::uint32_t) {
    if (is_goal.is_open(cell)) nearest = cell;
    return !is_goal.is_open(cell);
  });
  return nearest;
}

}  // namespace mazemark
