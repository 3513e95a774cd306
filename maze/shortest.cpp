#include "mazemark/shortest.hpp"

#include "flood.hpp"

namespace mazemark {
namespace {

/// Shows `visit(cell, cost)` each cell in order of cost, as far as the goal.
template <class Visitor>
std::optional<Cost> flood_to_goal(const Instance& instance, std::optional<Cost> known,
                                  Visitor visit) {
  std::optional<Cost> goal_cost;
  const auto go_on = [&, goal = instance.goal](Cell cell, Cost cost) {
    visit(cell, cost);
    if (cell == goal) goal_cost = cost;
    return cell != goal;
  };
  if (instance.moves == Moves::four) {
    StraightFlood(*instance.grid).spread(instance.start, go_on);
  } else {
    const std::uint64_t bound = known ? known->weight() : UINT64_MAX;
    spread_diagonally(*instance.grid, instance.start, go_on, [&](Cell cell, Cost cost) {
      const auto [fewer, more] = std::minmax(
          {std::abs(instance.goal.row - cell.row), std::abs(instance.goal.col - cell.col)});
      return cost.weight() + fewer * diagonal_weight + (more - fewer) * straight_weight <= bound;
    });
  }
  return goal_cost;
}

}  // namespace

std::optional<Cost> lowest_cost(const Instance& instance, std::optional<Cost> known) {
  return flood_to_goal(instance, known, [](Cell, Cost) {});
}

bool has_one_shortest_path(const Instance& instance) {
  const Grid& grid = *instance.grid;
  std::vector<Cost> costs(grid.size().cells(), Cost{max_cells, 0});
  const auto cost_at = [&](Cell cell) -> Cost& {
    return costs[static_cast<std::size_t>(cell.row) * grid.width() + cell.col];
  };
  if (!flood_to_goal(instance, {}, [&](Cell cell, Cost cost) { cost_at(cell) = cost; }))
    return false;

  for (Cell here = instance.goal; here != instance.start;) {
    std::optional<Cell> way_back;
    for (Direction move = 0; move < direction_count(instance.moves); ++move) {
      const Cell from = here - steps[move];
      const bool legal = grid.is_open(from) && grid.is_open({from.row, here.col}) &&
                         grid.is_open({here.row, from.col});
      if (!legal || cost_at(from).after(move) != cost_at(here)) continue;
      if (way_back) return false;
      way_back = from;
    }
    here = way_back.value();
  }
  return true;
}

Cell nearest_goal(const Grid& grid, Cell start, std::span<const Cell> goals) {
  Cell nearest = goals.front();
  if (goals.size() == 1) return nearest;
  Grid is_goal(grid.size());
  for (const Cell goal : goals) is_goal.open(goal);
  StraightFlood(grid).spread(start, [&](Cell cell, Cost) {
    if (is_goal.is_open(cell)) nearest = cell;
    return !is_goal.is_open(cell);
  });
  return nearest;
}

}  // namespace mazemark
