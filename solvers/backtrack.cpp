// Depth-first search as many textbooks have it: a cell is unmarked when it is popped. It finds
// the path that `dfs` finds, but explores a dead region once for every way through it.
#include "mazemark/search/frontiers.hpp"
#include "mazemark/search/search.hpp"

namespace mazemark::solvers {
namespace {

struct Frame {
  Node node;
  unsigned moves_tried;
};

template <unsigned Count, bool IsPlain, class Observer>
Solution search(const Instance& maze, const SearchContext& context, const Order& order,
                Movement<Count, IsPlain> movement, Observer observer) {
  SearchGrid grid(*maze.grid, context.scratch);
  Stack<Frame> stack(context.scratch);
  const auto moves = moves_on<Count>(grid, order);
  const Node goal = grid.node(maze.goal);
  std::uint64_t entries = 0;
  std::uint64_t visited = 0;

  const auto enter = [&](Node node) {
    const Cell cell = grid.cell(node);
    const Cell parent = stack.empty() ? cell : grid.cell(stack.top().node);
    if (grid.is_flagged(node)) {
      observer.update(cell, parent);
    } else {
      ++visited;
      observer.generate(cell, parent);
    }
    grid.mark(node);
    stack.push({node, 0});
    ++entries;
  };

  enter(grid.node(maze.start));
  while (!stack.empty() && stack.top().node != goal && entries <= context.max_expanded) {
    Frame& top = stack.top();
    if (top.moves_tried == 0) observer.expand(grid.cell(top.node));
    if (top.moves_tried == Count) {
      observer.backtrack(grid.cell(top.node));
      grid.unmark_and_flag(top.node);
      stack.pop();
      continue;
    }
    const Move move = moves[top.moves_tried++];
    if (grid.is_fresh(top.node + move.offset) && movement.allows(grid, top.node, move.direction)) {
      enter(top.node + move.offset);
    }
  }

  if (stack.empty()) return {Status::no_path, {}, {visited, entries, stack.peak()}};
  const Counts counts{visited, entries - 1, stack.peak()};
  if (stack.top().node != goal) return {Status::gave_up, {}, counts};
  return {Status::found, path_through(stack.items(), grid, &Frame::node), counts};
}

}  // namespace

SolverKind backtrack() {
  return {.name = "backtrack",
          .summary = "dfs that unmarks as it retreats: the same path, in up to exponential time",
          .parameters = {order_parameter()},
          .frontier = Frontier::stack,
          .with_any_rules = Promise::some_path,
          .with_terrain = Promise::some_path,
          .complete = false,
          .default_max_expanded = 10'000'000,
          .make = ordered([](auto&&... arguments) { return search(arguments...); })};
}

}  // namespace mazemark::solvers
