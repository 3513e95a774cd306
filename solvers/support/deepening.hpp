// Iterative deepening (Korf, 1985): search depth first, but enter no cell whose cost so far plus
// its estimate is past a bound. If that fails, raise the bound to the least that was past it, and
// start again. Only the cells of the current path are marked, so the time can be exponential.
#pragma once

#include "mazemark/search/frontiers.hpp"
#include "mazemark/search/search.hpp"

namespace mazemark::solvers {

inline constexpr std::uint64_t deepening_budget = 10'000'000;

/// `weight(cell, move)` is what a move costs, and `estimate(cell)` a lower bound on the rest.
template <class Policy, class Observer, class Weigh, class Estimate>
Solution deepening(const Instance& maze, const SearchContext& context, const Order& order,
                   Policy movement, Observer observer, Weigh weight, Estimate estimate) {
  using Amount = decltype(estimate(maze.start));
  struct Frame {
    Node node;
    unsigned moves_tried;
    Amount cost;
  };
  SearchGrid grid(*maze.grid, context.scratch);
  Stack<Frame> stack(context.scratch);
  const auto moves = moves_on<Policy::value>(grid, order);
  const Node goal = grid.node(maze.goal);
  std::uint64_t visited = 0;
  std::uint64_t expanded = 0;

  const auto enter = [&](Node node, Amount cost) {
    const Cell cell = grid.cell(node);
    const Cell parent = stack.empty() ? cell : grid.cell(stack.top().node);
    if (grid.is_flagged(node)) {
      observer.update(cell, parent, estimate(cell));
    } else {
      ++visited;
      observer.generate(cell, parent, estimate(cell));
    }
    grid.mark(node);
    stack.push({node, 0, cost});
  };
  const auto counts = [&] { return Counts{visited, expanded, stack.peak()}; };

  constexpr Amount none = std::numeric_limits<Amount>::max();
  Amount bound = 0;
  for (Amount next_bound = estimate(maze.start); !stack.empty() || next_bound != none;) {
    if (stack.empty()) {
      bound = std::exchange(next_bound, none);
      enter(grid.node(maze.start), 0);
    }
    Frame& top = stack.top();
    const Cell here = grid.cell(top.node);
    if (top.node == goal)
      return {Status::found, path_through(stack.items(), grid, &Frame::node), counts()};
    if (top.moves_tried == 0) {
      if (expanded == context.max_expanded) return {Status::gave_up, {}, counts()};
      ++expanded;
      observer.expand(here);
    }
    if (top.moves_tried == Policy::value) {
      observer.backtrack(here);
      grid.unmark_and_flag(stack.pop().node);
      continue;
    }
    const auto [direction, offset] = moves[top.moves_tried++];
    if (!grid.is_fresh(top.node + offset) || !movement.allows(grid, top.node, direction)) continue;
    const Amount cost = top.cost + weight(here, direction);
    const Amount total = cost + estimate(here + steps[direction]);
    if (total <= bound) {
      enter(top.node + offset, cost);
    } else {
      next_bound = std::min(next_bound, total);
    }
  }
  return {Status::no_path, {}, counts()};
}

}  // namespace mazemark::solvers
