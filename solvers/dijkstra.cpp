// Dijkstra (1959): take up cells in order of their cost from the start.
#include "mazemark/search/best_first.hpp"
#include "mazemark/search/rising_queue.hpp"

namespace mazemark::solvers {
namespace {

template <unsigned Count, bool IsPlain, class Observer>
Solution search(const Instance& maze, const SearchContext& context, const Order& order,
                Movement<Count, IsPlain> movement, Observer observer) {
  return best_first<Count, RisingQueue>(
      maze, context, order, observer, [](Cell) { return Weight{0}; }, movement);
}

}  // namespace

SolverKind dijkstra() {
  return {.name = "dijkstra",
          .summary = "Dijkstra's algorithm: the cheapest cell first",
          .parameters = {order_parameter()},
          .frontier = Frontier::heap_by_f,
          .with_any_rules = Promise::lowest_cost,
          .make = ordered([](auto&&... arguments) { return search(arguments...); })};
}

}  // namespace mazemark::solvers
