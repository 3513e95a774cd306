// Keep one hand on the wall. That traces one face of the maze, so the walk either meets the goal
// or comes back to repeat its first step, which proves nothing. The path leaves out its detours.
#include <algorithm>

#include "mazemark/search/search.hpp"

namespace mazemark::solvers {
namespace {

/// `hand` is the quarter turns clockwise from the heading to the wall: 1 or 3.
template <class Observer>
Solution search(const Instance& maze, const SearchContext& context, unsigned hand,
                Observer observer) {
  SearchGrid grid(*maze.grid, context.scratch);
  const auto moves = moves_on<4>(grid);
  const Node start = grid.node(maze.start);
  const Node goal = grid.node(maze.goal);
  Node node = start;
  std::uint64_t visited = 1;
  std::uint64_t expanded = 0;

  const auto is_wall = [&](Direction side) { return !grid.is_open(node + moves[side].offset); };
  const auto walks_on = [&] { return node != goal && expanded < context.max_expanded; };
  const auto step = [&](Direction heading) {
    const Cell from = grid.cell(node);
    ++expanded;
    observer.expand(from);
    node = node + moves[heading].offset;
    if (!grid.try_mark(node, heading)) return;
    ++visited;
    observer.generate(grid.cell(node), from);
  };

  grid.mark(start);
  observer.generate(maze.start, maze.start);
  constexpr std::array sides{up, left, down, right};
  while (walks_on() && std::ranges::none_of(sides, is_wall)) step(up);

  if (walks_on() && !std::ranges::all_of(sides, is_wall)) {
    const auto first_opening = [&](Direction side) {
      while (is_wall(side)) side = (side - hand) % 4;
      return side;
    };
    Direction heading = first_opening(*std::ranges::find_if(sides, is_wall));
    const std::pair first_step{node, heading};
    do {
      step(heading);
      heading = first_opening((heading + hand) % 4);
    } while (walks_on() && std::pair{node, heading} != first_step);
  }

  if (node != goal) return {Status::gave_up, {}, {visited, expanded}};
  return {Status::found, grid.path_between(start, goal, context.scratch), {visited, expanded}};
}

}  // namespace

SolverKind wall_follower() {
  return {.name = "wall-follower",
          .summary = "keeps one hand on the wall, and gives up if it comes back round",
          .parameters = {choice_parameter("hand", {"right", "left"}, "the hand on the wall")},
          .frontier = Frontier::walker,
          .with_terrain = Promise::some_path,
          .complete = false,
          .make = [](const Arguments& arguments) -> Solve {
            return [hand = arguments.text("hand") == "right" ? 1U : 3U](
                       const Instance& maze, const SearchContext& context) {
              return observed(maze, context,
                              [&](auto observer) { return search(maze, context, hand, observer); });
            };
          }};
}

}  // namespace mazemark::solvers
