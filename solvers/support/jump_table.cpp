#include "jump_table.hpp"

namespace mazemark::solvers {
namespace {

BitPlane walls_of(const Grid& grid) {
  return BitPlane(grid).derived([](auto near) { return ~near(0, 0); });
}

constexpr std::size_t place_of_sweep(Direction way) { return is_diagonal(way) ? way - 4 : way / 2; }

}  // namespace

JumpTable::JumpTable(const Grid& grid, Moves moves, const Subgoals& subgoals)
    : moves_(moves),
      width_(grid.width()),
      row_walls_(walls_of(grid)),
      column_walls_(walls_of(grid.transposed())),
      sweeps_(grid.size().cells()) {
  const Stops rows(grid);
  const Stops columns(grid.transposed());
  if (moves == Moves::four) {
    add_sweeps<down, left, right>(grid, subgoals, rows, columns);
    add_sweeps<up, right, left>(grid, subgoals, rows, columns);
  } else {
    add_sweeps<4, right, down>(grid, subgoals, rows, columns);
    add_sweeps<5, down, left>(grid, subgoals, rows, columns);
    add_sweeps<6, left, up>(grid, subgoals, rows, columns);
    add_sweeps<7, up, right>(grid, subgoals, rows, columns);
  }
}

template <Direction Way, Direction One, Direction Other>
void JumpTable::add_sweeps(const Grid& grid, const Subgoals& subgoals, const Stops& rows,
                           const Stops& columns) {
  constexpr Cell step = steps[Way];
  const auto goes_on = [&](Cell cell) {
    return grid.is_open(cell) && grid.is_open(cell + step) &&
           grid.is_open(cell + Cell{step.row, 0}) && grid.is_open(cell + Cell{0, step.col});
  };
  const auto sweep_of = [&](Cell cell) -> Sweep& {
    return sweeps_[cell.row * width_ + cell.col][place_of_sweep(Way)];
  };
  const auto add_run = [&]<Direction Ahead>(Cell from) {
    const Runner<Ahead> runner(steps[Ahead].row == 0 ? rows : columns, from, {});
    const int length = runner.length();
    const Cell end = from + Cell{length * steps[Ahead].row, length * steps[Ahead].col};
    if (runner.is_open_at(length)) jumps_.push_back(subgoals.vertex_at(end));
  };
  const auto add_line = [&](Cell first) {
    Cell cell = first;
    for (;; cell = cell + step) {
      add_run.template operator()<One>(cell);
      // A cell's own first run belongs to another of its sweeps.
      sweep_of(cell).first = jumps_.size();
      add_run.template operator()<Other>(cell);
      if (!goes_on(cell)) break;
    }
    for (std::uint16_t length = 0; cell + step != first; cell = cell - step, ++length) {
      sweep_of(cell).jumps = jumps_.size() - sweep_of(cell).first;
      sweep_of(cell).length = length;
    }
  };
  for (int row = 0; row < grid.height(); ++row) {
    for (int col = 0; col < grid.width(); ++col) {
      if (grid.is_open({row, col}) && !goes_on(Cell{row, col} - step)) add_line({row, col});
    }
  }
}

std::uint64_t JumpTable::bytes() const {
  return row_walls_.bytes() + column_walls_.bytes() + std::span(sweeps_).size_bytes() +
         std::span(jumps_).size_bytes();
}

bool JumpTable::is_direct(Cell from, Cell to) const {
  const Cell turn = moves_ == Moves::four ? turning_point<4>(from, to) : turning_point<8>(from, to);
  if (turn != from) {
    const Direction way = direction_of({sign(turn.row - from.row), sign(turn.col - from.col)});
    if (std::abs(turn.row - from.row) > sweeps_from(from)[place_of_sweep(way)].length) return false;
  }
  const bool is_level = turn.row == to.row;
  const BitPlane& walls = is_level ? row_walls_ : column_walls_;
  const Cell cell = is_level ? turn : transposed(turn);
  const int ahead = to.row - turn.row + to.col - turn.col;
  return ahead > 0 ? ahead < walls.steps_to_next<1>(cell, ahead)
                   : -ahead < walls.steps_to_next<-1>(cell, -ahead);
}

}  // namespace mazemark::solvers
