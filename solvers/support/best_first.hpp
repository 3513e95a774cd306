// The search that Dijkstra's algorithm and A* share. It takes up cells in order of cost so far
// plus an estimate of the rest, each once, and stops when the goal is taken up.
#pragma once

#include "rising_queue.hpp"
#include "search.hpp"

namespace mazemark::solvers {

/// `estimate(cell)` is zero or the open distance to the goal, as RisingQueue requires.
template <unsigned Count, class Observer, class Estimate>
Solution best_first(const Instance& maze, const SearchContext& context, const Order& order,
                    Observer observer, Estimate estimate) {
  SearchGrid grid(*maze.grid, context.scratch);
  Weight* const costs = context.scratch.get<Weight>(Scratch::Use::costs, grid.limit());
  RisingQueue open(context.scratch);
  const auto moves = moves_on<Count>(grid, order);
  const Node start = grid.node(maze.start);
  const Node goal = grid.node(maze.goal);
  std::uint64_t visited = 1;
  std::uint64_t expanded = 0;

  grid.mark(start);
  observer.visit(maze.start);
  costs[index_of(start)] = 0;
  open.push(start, 0);
  while (!open.empty()) {
    const Node node = open.pop();
    if (grid.is_flagged(node)) continue;  // queued again since, at a lower cost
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
    const Weight estimate_here = estimate(cell);
    for (const auto [direction, offset] : moves) {
      const Node next = node + offset;
      if (!grid.is_open(next) || grid.is_flagged(next)) continue;
      if (Count == 8 && !grid.has_clearance(node, direction)) continue;
      const Weight cost = costs[index_of(node)] + weight_of(direction);
      if (grid.is_fresh(next)) {
        ++visited;
        observer.visit(cell + steps[direction]);
      } else if (cost >= costs[index_of(next)]) {
        continue;
      }
      grid.mark(next, direction);
      costs[index_of(next)] = cost;
      open.push(next, weight_of(direction) + estimate(cell + steps[direction]) - estimate_here);
    }
  }
  return {Status::no_path, {}, {visited, expanded, open.peak()}};
}

}  // namespace mazemark::solvers
