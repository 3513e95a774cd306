#include "mazemark/answer.hpp"

#include <algorithm>

#include "corners.hpp"
#include "mazemark/errors.hpp"
#include "mazemark/shortest.hpp"

namespace mazemark {
namespace {

/// For each set of straight moves and each move, the orders that put it first among them.
const auto orders_choosing = [] {
  std::array<std::array<TieOrders, 8>, 16> table{};
  std::array<Direction, 4> order{right, down, left, up};
  for (std::size_t number = 0; number < TieOrders().size(); ++number) {
    // Each move is first in the sets that have it and no earlier move.
    unsigned earlier = 0;
    for (const Direction move : order) {
      for (unsigned set = 1; set < 16; ++set)
        table[set][move][number] = (set >> move & 1U) != 0 && (set & earlier) == 0;
      earlier |= 1U << move;
    }
    std::ranges::next_permutation(order);
  }
  // Diagonals come after the straight moves in every order.
  for (Direction move = 4; move < 8; ++move) table[0][move].set();
  return table;
}();

bool marks_a_wall(const Grid& grid, const Grid& marked) {
  for (int row = 0; row < grid.height(); ++row) {
    if (!std::ranges::equal(marked.row(row), grid.row(row),
                            [](auto marks, auto open) { return (marks & ~open) == 0; }))
      return true;
  }
  return false;
}

/// Walks from the start by optimal moves, for as long as the marked cells allow.
MaskVerdict follow(const Instance& maze, const GoalField& field, const Grid& marked) {
  MaskVerdict verdict{Fault::none, {maze.start}, TieOrders().set()};
  for (Cell here = maze.start; here != maze.goal;) {
    const unsigned optimal = field.optimal_moves(here);
    std::optional<Direction> taken;
    for (Direction move = 0; move < direction_count(maze.moves) && !taken; ++move) {
      if ((optimal >> move & 1U) != 0 && marked.is_open(here + steps[move])) taken = move;
    }
    if (!taken) break;
    verdict.orders &= orders_choosing[optimal % 16][*taken];
    verdict.path.push_back(here = here + steps[*taken]);
  }
  return verdict;
}

bool leads_on(const Instance& maze, const Grid& marked, Cell here, Cell step) {
  return marked.is_open(here + step) && clears_corners(maze.moves, *maze.grid, here, step);
}

/// Walks from the start for as long as there is just one way on. A diagonal is taken only where no
/// straight move is, as the two cells beside a bend are always a diagonal apart.
Path unbranched_walk(const Instance& maze, Grid unvisited) {
  Path path{maze.start};
  while (path.back() != maze.goal) {
    const Cell here = path.back();
    unvisited.close(here);
    const auto is_way = [&](Cell step) { return leads_on(maze, unvisited, here, step); };
    auto moves = std::span(steps).first(4);
    if (std::ranges::none_of(moves, is_way))
      moves = std::span(steps).first(direction_count(maze.moves));
    if (std::ranges::count_if(moves, is_way) != 1) break;
    path.push_back(here + *std::ranges::find_if(moves, is_way));
  }
  return path;
}

Fault fault_of_piece(const Instance& maze, const Grid& marked) {
  Grid reached(marked.size());
  reached.open(maze.start);
  for (std::vector<Cell> stack{maze.start}; !stack.empty();) {
    const Cell here = stack.back();
    stack.pop_back();
    for (const Cell step : std::span(steps).first(direction_count(maze.moves))) {
      const Cell next = here + step;
      if (!leads_on(maze, marked, here, step) || reached.is_open(next)) continue;
      reached.open(next);
      stack.push_back(next);
    }
  }
  return reached.is_open(maze.goal) ? Fault::stray_cell : Fault::gap;
}

}  // namespace

MaskVerdict check_mask(const Instance& maze, const GoalField& field, Grid marked) {
  if (marks_a_wall(*maze.grid, marked)) return {Fault::wall};
  marked.open(maze.start);
  marked.open(maze.goal);
  const std::uint64_t cells = marked.open_count();
  if (!field.cost_from(maze.start)) return {cells == 2 ? Fault::none : Fault::gap};
  MaskVerdict verdict = follow(maze, field, marked);
  if (verdict.path.back() == maze.goal && verdict.path.size() == cells) return verdict;
  Path walk = unbranched_walk(maze, marked);
  if (walk.back() == maze.goal && walk.size() == cells)
    return {Fault::not_shortest, std::move(walk)};
  return {fault_of_piece(maze, marked)};
}

Verdict check_claim(const Instance& maze, std::optional<std::uint32_t> length) {
  const auto optimal = lowest_cost(maze);
  if (!optimal)
    return {.fault = Fault::bad_answer, .reason = "it reports a path, but there is none"};
  const auto fewest = static_cast<std::uint32_t>(optimal->value());
  const std::uint32_t claimed = length.value_or(fewest);
  // Every path between two cells has moves of one parity.
  const bool is_flat = maze.grid->terrain() == nullptr;
  if (claimed >= fewest && (!is_flat || (claimed - fewest) % 2 == 0))
    return {Status::found, Cost(claimed)};
  return {.fault = Fault::bad_answer,
          .reason = fmt::format("it gives {} as the length, but the {} {}", claimed,
                                is_flat ? "fewest moves are" : "lowest cost is", fewest)};
}

}  // namespace mazemark
