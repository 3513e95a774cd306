#include "mazemark/answer.hpp"

#include <algorithm>

#include "mazemark/checker.hpp"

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
Marking follow(const Instance& maze, const GoalField& field, const Grid& marked) {
  Marking marking{Grade::optimal, {maze.start}, TieOrders().set()};
  for (Cell here = maze.start; here != maze.goal;) {
    unsigned optimal = 0;
    std::optional<Direction> taken;
    for (Direction move = 0; move < direction_count(maze.moves); ++move) {
      if (!field.is_optimal(here, move)) continue;
      optimal |= 1U << move;
      if (marked.is_open(here + steps[move])) taken = move;
    }
    if (!taken) break;
    marking.orders &= orders_choosing[optimal % 16][*taken];
    marking.path.push_back(here = here + steps[*taken]);
  }
  return marking;
}

Grade grade_piece(const Instance& maze, const Grid& marked) {
  Grid reached(marked.size());
  reached.open(maze.start);
  for (std::vector<Cell> stack{maze.start}; !stack.empty();) {
    const Cell here = stack.back();
    stack.pop_back();
    for (const Cell step : std::span(steps).first(direction_count(maze.moves))) {
      const Cell next = here + step;
      if (!marked.is_open(next) || reached.is_open(next) ||
          !maze.grid->is_open({here.row, next.col}) || !maze.grid->is_open({next.row, here.col}))
        continue;
      reached.open(next);
      stack.push_back(next);
    }
  }
  if (!reached.is_open(maze.goal)) return Grade::gap;
  return reached == marked ? Grade::too_long : Grade::stray_cell;
}

}  // namespace

Marking grade_cells(const Instance& maze, const GoalField& field, Grid marked) {
  if (marks_a_wall(*maze.grid, marked)) return {Grade::wall};
  marked.open(maze.start);
  marked.open(maze.goal);
  const std::uint64_t cells = marked.open_count();
  if (!field.cost_from(maze.start)) return {cells == 2 ? Grade::optimal : Grade::gap};
  Marking marking = follow(maze, field, marked);
  if (marking.path.back() == maze.goal && marking.path.size() == cells) return marking;
  return {grade_piece(maze, marked)};
}

Grade grade_walk(const Instance& maze, const GoalField& field, const Path& walk) {
  const auto lowest = field.cost_from(maze.start);
  if (walk.empty()) return lowest ? Grade::no_path : Grade::optimal;
  const Verdict verdict = check_legality(maze, {Status::found, walk});
  if (verdict.fault == Fault::wrong_start || verdict.fault == Fault::wrong_goal)
    return Grade::wrong_end;
  if (!verdict.cost) return verdict.fault == Fault::not_a_move ? Grade::gap : Grade::wall;
  // The checker takes waypoints, but a walk must not leap.
  if (walk.size() != verdict.cost->straight + verdict.cost->diagonal + 1) return Grade::gap;
  return verdict.cost == lowest ? Grade::optimal : Grade::too_long;
}

}  // namespace mazemark
