// Trémaux's rule (Lucas, 1882), for a walker with a piece of chalk. Mark each passage as you walk
// it. If a new passage leads to an old cell, turn back. Otherwise take a passage with no mark, or
// else the one with one mark. No passage is walked three times, and those marked once are the path.
#include "mazemark/search/search.hpp"

namespace mazemark::solvers {
namespace {

/// A cell has the marks of its four passages.
using Chalk = std::array<std::uint8_t, 4>;

template <class Observer>
Solution search(const Instance& maze, const SearchContext& context, const Order& order,
                Observer observer) {
  SearchGrid grid(*maze.grid, context.scratch);
  auto* const chalk = context.scratch.get<Chalk>(Scratch::Use::costs, grid.limit());
  const auto moves = moves_on<4>(grid, order);
  const Node start = grid.node(maze.start);
  const Node goal = grid.node(maze.goal);
  Node node = start;
  std::uint64_t visited = 1;
  std::uint64_t walked = 0;

  const auto passage_with = [&](int marks) -> std::optional<Direction> {
    for (const auto [side, offset] : moves) {
      if (grid.is_open(node + offset) && chalk[index_of(node)][side] == marks) return side;
    }
    return std::nullopt;
  };

  grid.mark(start);
  chalk[index_of(start)] = {};
  observer.generate(maze.start, maze.start);
  for (std::optional<Direction> way_back; node != goal;) {
    const auto unmarked = way_back ? way_back : passage_with(0);
    const auto side = unmarked ? unmarked : passage_with(1);
    if (!side) return {Status::no_path, {}, {visited, walked}};
    if (walked == context.max_expanded) return {Status::gave_up, {}, {visited, walked}};

    const Cell from = grid.cell(node);
    const Direction behind = (*side + 2) % 4;
    ++walked;
    observer.expand(from);
    if (!unmarked) observer.backtrack(from);
    const int marks = ++chalk[index_of(node)][*side];
    node = node + grid.offset(steps[*side]);
    const bool is_new = grid.try_mark(node, *side);
    if (is_new) {
      ++visited;
      chalk[index_of(node)] = {};
      observer.generate(grid.cell(node), from);
    }
    ++chalk[index_of(node)][behind];
    way_back = !is_new && marks == 1 ? std::optional(behind) : std::nullopt;
  }
  return {Status::found, grid.path_between(start, goal, context.scratch), {visited, walked}};
}

}  // namespace

SolverKind tremaux() {
  return {.name = "tremaux",
          .summary = "walks with chalk, and takes no passage more than twice",
          .parameters = {order_parameter()},
          .frontier = Frontier::walker,
          .with_terrain = Promise::some_path,
          .make = with_order([](const Instance& maze, const SearchContext& context,
                                const Order& order) {
            return observed(maze, context,
                            [&](auto observer) { return search(maze, context, order, observer); });
          })};
}

}  // namespace mazemark::solvers
