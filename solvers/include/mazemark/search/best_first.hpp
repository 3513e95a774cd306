// The search that Dijkstra's algorithm and A* share. It takes up cells in order of cost so far
// plus an estimate of the rest, each once, and stops when the goal is taken up.
#pragma once

#include "mazemark/search/calendar_queue.hpp"
#include "mazemark/search/heap.hpp"
#include "mazemark/search/rising_queue.hpp"
#include "mazemark/search/terrain_movement.hpp"

namespace mazemark::solvers {

/// The keys of a search whose estimate is the movement's `distance`, times this weight.
template <class Policy>
KeySpan keys_of(const Policy& movement, Size grid, double weight = 1) {
  double dearest = straight_weight;
  double cheapest = straight_weight;
  if constexpr (requires { movement.terrain(); }) {
    dearest = std::min(movement.terrain().most(), 32 * movement.terrain().low());
    cheapest = movement.terrain().least();
  }
  return {1.5 * (1 + weight) * dearest, (weight - 1) * cheapest * (grid.width + grid.height)};
}

/// Makes a list that takes any estimate.
inline constexpr auto general_list = [](Scratch& scratch, Size grid, const auto& movement) {
  using Amount = typename std::decay_t<decltype(movement)>::Amount;
  return CalendarQueue<Amount>(scratch, grid, keys_of(movement, grid));
};

/// Makes a list that takes only zero, or the movement's `distance`, as the estimate.
inline constexpr auto quickest_list = [](Scratch& scratch, Size grid, const auto& movement) {
  if constexpr (requires { movement.terrain(); }) {
    return general_list(scratch, grid, movement);
  } else {
    return RisingQueue(scratch);
  }
};

/// A list that breaks ties by the cost so far is given that too.
template <class OpenList, class Amount>
[[gnu::always_inline]] inline void enqueue(OpenList& open, Node node, Amount key, Amount cost) {
  if constexpr (requires { open.push_with_cost(node, key, cost); }) {
    open.push_with_cost(node, key, cost);
  } else {
    open.push(node, key);
  }
}

/// Offers the judge a proof of a cost on terrain. The flagged cells have their lowest costs, and
/// every other could only be on a path of `total` or more.
template <class Amount, class Estimate>
void leave_proof(Scratch& scratch, SearchGrid grid, const Amount* costs, Amount total,
                 Estimate estimate) {
  if constexpr (std::is_floating_point_v<Amount>) {
    scratch.proof = [=](Cell cell, std::span<double> potentials) {
      for (double& potential : potentials) {
        const Node node = grid.node(cell);
        potential = grid.is_flagged(node) ? costs[index_of(node)] : total - estimate(cell);
        ++cell.col;
      }
    };
  }
}

/// The path has the lowest cost if no move lowers `estimate(cell)` by more than the move's weight.
template <unsigned Count, class Observer, class Estimate, class Policy = Movement<Count>,
          class MakeList = decltype(general_list)>
[[gnu::noinline]] Solution best_first(const Instance& maze, const SearchContext& context,
                                      const Order& order, Observer observer, Estimate estimate,
                                      Policy movement = Policy(), MakeList make_list = {}) {
  using Amount = typename Policy::Amount;
  SearchGrid grid(*maze.grid, context.scratch);
  Amount* const costs = context.scratch.get<Amount>(Scratch::Use::costs, grid.limit());
  auto open = make_list(context.scratch, maze.grid->size(), movement);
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
      leave_proof(context.scratch, grid, costs, costs[index_of(goal)], estimate);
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
      const Amount cost = costs[index_of(node)] + movement.weight(cell, direction);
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
      enqueue<decltype(open), Amount>(open, next, cost + estimate(neighbour), cost);
    }
    observer.close(cell);
  }
  return {Status::no_path, {}, {visited, expanded, open.peak()}};
}

}  // namespace mazemark::solvers
