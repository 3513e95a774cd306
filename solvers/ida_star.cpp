// IDA* (Korf, 1985): iterative deepening whose bound is on A*'s f, the cost so far plus the lowest
// cost of the rest on an empty grid. It finds what `astar` finds, and remembers only its path.
#include "mazemark/search/terrain_movement.hpp"
#include "support/deepening.hpp"

namespace mazemark::solvers {
namespace {

Solution search(const Instance& maze, const SearchContext& context, const Order& order) {
  return weighted(maze, context, [&](auto movement, auto observer) {
    const auto weight = [&](Cell from, Direction move) { return movement.weight(from, move); };
    const auto estimate = [&](Cell cell) { return movement.distance(cell, maze.goal); };
    return deepening(maze, context, order, movement, observer, weight, estimate);
  });
}

}  // namespace

SolverKind ida_star() {
  return {.name = "ida-star",
          .summary = "IDA*: dfs within a rising bound on f, in up to exponential time",
          .parameters = {order_parameter()},
          .frontier = Frontier::stack,
          .with_any_rules = Promise::lowest_cost,
          .with_terrain = Promise::lowest_cost,
          .complete = false,
          .default_max_expanded = deepening_budget,
          .make = with_order(search)};
}

}  // namespace mazemark::solvers
