// Greedy best-first search (Doran and Michie, 1966): take up the cell that looks nearest to the
// goal, whatever it cost to reach. A cell keeps the first move that led to it.
#include "mazemark/search/calendar_queue.hpp"
#include "mazemark/search/search.hpp"

namespace mazemark::solvers {
namespace {

template <unsigned Count, bool IsPlain, class Observer>
[[gnu::noinline]] Solution search(const Instance& maze, const SearchContext& context,
                                  const Order& order, Movement<Count, IsPlain> movement,
                                  Observer observer) {
  SearchGrid grid(*maze.grid, context.scratch);
  const Size size = maze.grid->size();
  const auto farthest = static_cast<double>(movement.distance({}, {size.height, size.width}));
  CalendarQueue<Weight> open(context.scratch, size, {farthest, farthest});
  const auto moves = moves_on<Count>(grid, order);
  const Node start = grid.node(maze.start);
  const Node goal = grid.node(maze.goal);
  std::uint64_t visited = 0;
  std::uint64_t expanded = 0;

  const auto reach = [&](Node node, Node parent, Direction arrival) {
    const Weight estimate = movement.distance(grid.cell(node), maze.goal);
    grid.mark(node, arrival);
    observer.generate(grid.cell(node), grid.cell(parent), estimate);
    ++visited;
    open.push(node, estimate);
  };

  for (reach(start, start, 0); !open.empty(); ++expanded) {
    const Node node = open.pop();
    if (node == goal) {
      return {Status::found,
              grid.path_between(start, goal, context.scratch),
              {visited, expanded, open.peak()}};
    }
    if (expanded == context.max_expanded)
      return {Status::gave_up, {}, {visited, expanded, open.peak()}};
    observer.expand(grid.cell(node));
    for (const auto [direction, offset] : moves) {
      if (grid.is_fresh(node + offset) && movement.allows(grid, node, direction))
        reach(node + offset, node, direction);
    }
    observer.close(grid.cell(node));
  }
  return {Status::no_path, {}, {visited, expanded, open.peak()}};
}

}  // namespace

SolverKind greedy() {
  return {.name = "greedy",
          .summary = "greedy best-first search: the cell nearest the goal first",
          .parameters = {order_parameter()},
          .frontier = Frontier::heap_by_h,
          .with_any_rules = Promise::some_path,
          .with_terrain = Promise::some_path,
          .make = ordered([](auto&&... arguments) { return search(arguments...); })};
}

}  // namespace mazemark::solvers
