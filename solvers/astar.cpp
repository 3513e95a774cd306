// A* (Hart, Nilsson and Raphael, 1968): take up cells in order of their cost from the start plus
// their Manhattan or octile distance to the goal.
#include "mazemark/search/best_first.hpp"
#include "mazemark/search/rising_queue.hpp"

namespace mazemark::solvers {
namespace {

template <unsigned Count, class Observer>
Solution search(const Instance& maze, const SearchContext& context, const Order& order,
                DirectionCount<Count> /*moves*/, Observer observer) {
  return best_first<Count, RisingQueue>(
      maze, context, order, observer,
      [goal = maze.goal](Cell cell) { return open_distance<Count>(cell, goal); });
}

}  // namespace

SolverKind astar() {
  return {.name = "astar",
          .summary = "A*: the cell on the cheapest conceivable path first",
          .parameters = {order_parameter()},
          .with_four_moves = Promise::lowest_cost,
          .with_eight_moves = Promise::lowest_cost,
          .make = ordered([](auto&&... arguments) { return search(arguments...); })};
}

}  // namespace mazemark::solvers
