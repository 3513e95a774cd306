// Bidirectional breadth-first search (Pohl, 1971). The side with the shorter queue grows by a
// whole level; of equals, the start's. So the first contact lies on a path of fewest moves.
#include "mazemark/search/frontiers.hpp"
#include "mazemark/search/search.hpp"

namespace mazemark::solvers {
namespace {

/// From `start` to `near`, then from `far` to `goal`.
Path joined(SearchGrid grid, Node start, Node near, Node far, Node goal, Scratch& scratch) {
  Path path = grid.path_between(start, near, scratch);
  const Path rest = grid.path_between(goal, far, scratch);
  path.insert(path.end(), rest.rbegin(), rest.rend());
  return path;
}

template <unsigned Count, bool IsPlain, class Observer>
[[gnu::noinline]] Solution search(const Instance& maze, const SearchContext& context,
                                  const Order& order, Movement<Count, IsPlain> movement,
                                  Observer observer) {
  observer.generate(maze.start, maze.start);
  if (maze.start == maze.goal) return {Status::found, {maze.start}, {1, 0, 1}};
  SearchGrid grid(*maze.grid, context.scratch);
  RingQueue<Node> forward(context.scratch);
  RingQueue<Node> backward(context.scratch, Scratch::nth_frontier(1));
  const auto moves = moves_on<Count>(grid, order);
  const Node start = grid.node(maze.start);
  const Node goal = grid.node(maze.goal);
  std::uint64_t expanded = 0;
  std::size_t peak = 2;
  const auto counts = [&] { return Counts{forward.pushed() + backward.pushed(), expanded, peak}; };

  // The goal's side is flagged.
  grid.mark(start);
  forward.push(start);
  grid.mark(goal, 0, true);
  backward.push(goal);
  observer.generate(maze.goal, maze.goal);

  bool is_backward = false;
  for (std::size_t left_in_level = 0; left_in_level > 0 || (!forward.empty() && !backward.empty());
       --left_in_level) {
    if (left_in_level == 0) {
      is_backward = backward.size() < forward.size();
      left_in_level = std::min(backward.size(), forward.size());
    }
    RingQueue<Node>& queue = is_backward ? backward : forward;
    const Node node = queue.pop();
    if (node != goal && expanded == context.max_expanded) return {Status::gave_up, {}, counts()};
    expanded += static_cast<std::uint64_t>(node != goal);
    observer.expand(grid.cell(node));

    for (const auto [direction, offset] : moves) {
      const Node next = node + offset;
      if (!grid.is_open(next) || !movement.allows(grid, node, direction)) continue;
      if (grid.is_fresh(next)) {
        grid.mark(next, direction, is_backward);
        observer.generate(grid.cell(next), grid.cell(node));
        queue.push(next);
        peak = std::max(peak, forward.size() + backward.size());
      } else if (grid.is_flagged(next) != is_backward) {
        const auto [near, far] = is_backward ? std::pair{next, node} : std::pair{node, next};
        return {Status::found, joined(grid, start, near, far, goal, context.scratch), counts()};
      }
    }
    observer.close(grid.cell(node));
    queue.settle();
  }
  return {Status::no_path, {}, counts()};
}

}  // namespace

SolverKind bidirectional() {
  return {.name = "bidirectional",
          .summary = "breadth-first search from both ends: the fewest moves",
          .parameters = {order_parameter()},
          .frontier = Frontier::queue,
          .with_any_rules = Promise::fewest_moves,
          .with_terrain = Promise::fewest_moves,
          .make = ordered([](auto&&... arguments) { return search(arguments...); })};
}

}  // namespace mazemark::solvers
