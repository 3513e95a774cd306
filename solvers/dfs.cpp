// Depth-first search (Trémaux; Tarjan, 1972). The stack is the path: step to the first fresh
// neighbour, pop when there is none, and stop on entering the goal. Marks stay.
#include "mazemark/search/frontiers.hpp"
#include "mazemark/search/search.hpp"

namespace mazemark::solvers {
namespace {

template <unsigned Count, bool IsPlain, class Observer>
[[gnu::noinline]] Solution search(const Instance& maze, const SearchContext& context,
                                  const Order& order, Movement<Count, IsPlain> movement,
                                  Observer observer) {
  SearchGrid grid(*maze.grid, context.scratch);
  Stack<Node> stack(context.scratch);
  const auto moves = moves_on<Count>(grid, order);
  const Node goal = grid.node(maze.goal);
  const std::uint64_t budget = context.max_expanded;
  std::uint64_t visited = 0;

  const auto first_fresh_neighbour = [&](Node node) {
    for (const Move move : moves) {
      if (grid.is_fresh(node + move.offset) && movement.allows(grid, node, move.direction))
        return node + move.offset;
    }
    return node;
  };

  for (Node node = grid.node(maze.start);;) {
    grid.mark(node);
    observer.generate(grid.cell(node), grid.cell(stack.empty() ? node : stack.top()));
    stack.push(node);
    ++visited;
    if (node == goal) {
      return {
          Status::found, path_through(stack.items(), grid), {visited, visited - 1, stack.peak()}};
    }
    if (visited > budget) return {Status::gave_up, {}, {visited, budget, stack.peak()}};
    observer.expand(grid.cell(node));

    for (Node top = node; (node = first_fresh_neighbour(top)) == top; top = stack.top()) {
      observer.close(grid.cell(top));
      observer.backtrack(grid.cell(top));
      stack.pop();
      if (stack.empty()) return {Status::no_path, {}, {visited, visited, stack.peak()}};
    }
  }
}

}  // namespace

SolverKind dfs() {
  return {.name = "dfs",
          .summary = "depth-first search: the first path it stumbles on",
          .parameters = {order_parameter()},
          .frontier = Frontier::stack,
          .with_any_rules = Promise::some_path,
          .with_terrain = Promise::some_path,
          .make = ordered([](auto&&... arguments) { return search(arguments...); })};
}

}  // namespace mazemark::solvers
