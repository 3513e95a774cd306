#include "mazemark/shortest.hpp"

#include "flood.hpp"
#include "mazemark/goal_field.hpp"
#include "mazemark/solution.hpp"
#include "mazemark/terrain.hpp"
#include "terrain_flood.hpp"

namespace mazemark {

std::optional<Cost> lowest_cost(const Instance& instance, std::optional<Cost> known) {
  // The margin keeps rounding from cutting off the known path itself.
  const double bound = known ? known->value() * (1 + 1e-9) : no_bound;
  if (const Terrain* const terrain = instance.grid->terrain()) {
    const double cost =
        flood_terrain(instance, {&instance.goal, 1}, bound)[terrain->index_of(instance.start)];
    return cost < Terrain::wall ? std::optional(Cost(cost)) : std::nullopt;
  }
  std::optional<Cost> goal_cost;
  const auto go_on = [&, goal = instance.goal](Cell cell, Length length) {
    if (cell == goal) goal_cost = length;
    return cell != goal;
  };
  flood(*instance.grid, instance.moves, {&instance.start, 1}, go_on,
        [bound, goal = instance.goal, rules = instance.moves](Cell cell, Length length) {
          return (length + open_length(cell, goal, rules)).value() <= bound;
        });
  return goal_cost;
}

double search_nanoseconds_a_cell(Rules rules, Ground ground) {
  return rules.neighbours == Moves::eight ? 40 : ground == Ground::flat ? 2 : 15;
}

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
