// Iterative deepening depth-first search (Korf, 1985): search to a depth of 0 moves, then of 1, and
// so on. It finds what `bfs` finds, and remembers only its current path.
#include "support/deepening.hpp"

namespace mazemark::solvers {

SolverKind iddfs() {
  const auto search = [](auto&&... arguments) {
    const auto one_move = [](Cell, Direction) { return Weight{1}; };
    const auto no_estimate = [](Cell) { return Weight{0}; };
    return deepening(arguments..., one_move, no_estimate);
  };
  return {.name = "iddfs",
          .summary = "dfs to a depth of 0, 1, 2 and so on: fewest moves, in up to exponential time",
          .parameters = {order_parameter()},
          .frontier = Frontier::stack,
          .with_any_rules = Promise::fewest_moves,
          .with_terrain = Promise::fewest_moves,
          .complete = false,
          .default_max_expanded = deepening_budget,
          .make = ordered(search)};
}

}  // namespace mazemark::solvers
