// Dead-end filling, for one who sees the whole maze. Fill in each cell that has at most one open
// neighbour, other than the two ends, until there is none. Of a perfect maze, only the path is
// left. Loops are left too, so a breadth-first search then finds the way through what remains.
#include <algorithm>

#include "mazemark/search/frontiers.hpp"
#include "mazemark/search/search.hpp"

namespace mazemark::solvers {
namespace {

/// A cell is marked once it is queued, and flagged once it is filled.
template <class Observer>
Solution search(const Instance& maze, const SearchContext& context, Observer observer) {
  SearchGrid grid(*maze.grid, context.scratch);
  RingQueue<Node> queue(context.scratch);
  const auto moves = moves_on<4>(grid);
  const Node start = grid.node(maze.start);
  const Node goal = grid.node(maze.goal);

  const auto add = [&](Node node, Direction arrival, Node parent) {
    grid.mark(node, arrival);
    observer.generate(grid.cell(node), grid.cell(parent));
    queue.push(node);
    queue.settle();
  };
  const auto add_if_dead_end = [&](Node node) {
    if (!grid.is_fresh(node) || node == start || node == goal) return;
    const auto is_way = [&](Move move) {
      return grid.is_open(node + move.offset) && !grid.is_flagged(node + move.offset);
    };
    if (std::ranges::count_if(moves, is_way) <= 1) add(node, 0, node);
  };
  const auto take = [&] {
    observer.expand(grid.cell(queue.front()));
    observer.close(grid.cell(queue.front()));
    return queue.pop();
  };
  const auto has_budget = [&] { return queue.popped() < context.max_expanded; };
  const auto counts = [&] { return Counts{queue.pushed(), queue.popped(), queue.peak()}; };

  for (int row = 0; row < maze.grid->height() && start != goal; ++row) {
    for (int col = 0; col < maze.grid->width(); ++col) add_if_dead_end(grid.node({row, col}));
  }
  while (!queue.empty()) {
    if (!has_budget()) return {Status::gave_up, {}, counts()};
    const Node dead_end = take();
    grid.flag(dead_end);
    for (const Move move : moves) add_if_dead_end(dead_end + move.offset);
  }

  for (add(start, 0, start); !queue.empty() && queue.front() != goal;) {
    if (!has_budget()) return {Status::gave_up, {}, counts()};
    const Node node = take();
    for (const auto [direction, offset] : moves) {
      if (grid.is_fresh(node + offset)) add(node + offset, direction, node);
    }
  }
  if (queue.empty()) return {Status::no_path, {}, counts()};
  return {Status::found, grid.path_between(start, goal, context.scratch), counts()};
}

}  // namespace

SolverKind dead_end_filling() {
  return {.name = "dead-end-filling",
          .summary = "fills in every dead end, and then crosses what is left",
          .frontier = Frontier::queue,
          .with_four_moves = Promise::fewest_moves,
          .with_terrain = Promise::fewest_moves,
          .make = [](const Arguments&) -> Solve {
            return [](const Instance& maze, const SearchContext& context) {
              return observed(maze, context,
                              [&](auto observer) { return search(maze, context, observer); });
            };
          }};
}

}  // namespace mazemark::solvers
