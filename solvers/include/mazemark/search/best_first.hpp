// The search that Dijkstra's algorithm and A* share. It takes up cells in order of cost so far
// plus an estimate of the rest, each once, and stops when the goal is taken up.
#pragma once

#include "mazemark/search/heap.hpp"
#include "mazemark/search/search.hpp"

namespace mazemark::solvers {

/// A list that breaks ties by the cost so far is given that too.
template <class OpenList>
void enqueue(OpenList& open, Node node, Weight key, Weight cost) {
  if constexpr (requires { open.push(node, key, cost); }) {
    open.push(node, key, cost);
  } else {
    open.push(node, key);
  }
}

/// The path has the lowest cost if no move lowers `estimate(cell)` by more than the move's weight.
/// A Heap takes any estimate. A RisingQueue is quicker, but takes only zero or
/// `Movement::distance`.
template <unsigned Count, class OpenList = Heap, class Observer, class Estimate,
          bool IsPlain = true>
[[gnu::noinline]] Solution best_first(const Instance& maze, const SearchContext& context,
                                      const Order& order, Observer observer, Estimate estimate,
                                      Movement<Count, IsPlain> movement = Movement<Count>()) {
  SearchGrid grid(*maze.grid, context.scratch);
  Weight* const costs = context.scratch.get<Weight>(Scratch::Use::costs, grid.limit());
  OpenList open(context.scratch);
  const auto moves = moves_on<Count>(grid, order);
  const Node start = grid.node(maze.start);
  const Node goal = grid.node(maze.goal);
  std::uint64_t visited = 1;
  std::uint64_t expanded = 0;

  grid.mark(start);
  observer.generate(maze.start, maze.start, estimate(maze.start));
  costs[index_of(start)] = 0;
  open.start(start, estimate(maze.start));
  while (!open.empty()) {
    const Node node = open.pop();
    if (grid.is_flagged(node)) continue;  // It was queued again since, at a lower cost.
    if (node == goal) {
      return {Status::found,
              grid.path_between(start, goal, context.scratch),
              {visited, expanded, open.peak()}};
    }
    if (expanded == context.max_expanded)
      return {Status::gave_up, {}, {visited, expanded, open.peak()}};
    ++expanded;
    grid.flag(node);

    const Cell cell = grid.cell(node);
    observer.expand(cell);
    for (const auto [direction, offset] : moves) {
      const Node next = node + offset;
      if (!grid.is_open(next) || grid.is_flagged(next)) continue;
      if (!movement.allows(grid, node, direction)) continue;
      const Weight cost = costs[index_of(node)] + movement.weight(direction);
      const Cell neighbour = cell + steps[direction];
      if (grid.is_fresh(next)) {
        ++visited;
        observer.generate(neighbour, cell, estimate(neighbour));
      } else if (cost < costs[index_of(next)]) {
        observer.update(neighbour, cell, estimate(neighbour));
      } else {
        continue;
      }
      grid.mark(next, direction);
      costs[index_of(next)] = cost;
      enqueue(open, next, cost + estimate(neighbour), cost);
    }
    observer.close(cell);
  }
  return {Status::no_path, {}, {visited, expanded, open.peak()}};
}

}  // namespace mazemark::solvers
