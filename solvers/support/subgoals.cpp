#include "subgoals.hpp"

namespace mazemark::solvers {
namespace {

BitPlane walls_and_corners(const BitPlane& open) {
  return open.derived([](auto near) {
    const auto corner = [&](int rows, int cols) {
      return near(rows, 0) & near(0, cols) & ~near(rows, cols);
    };
    return ~near(0, 0) | corner(-1, -1) | corner(-1, 1) | corner(1, -1) | corner(1, 1);
  });
}

}  // namespace

Subgoals::Subgoals(const Grid& grid)
    : open_(grid),
      row_stops_(walls_and_corners(open_)),
      column_stops_(walls_and_corners(BitPlane(grid.transposed()))),
      vertices_(open_.limit()) {
  for (int row = 0; row < grid.height(); ++row) {
    for (int col = 0; col < grid.width(); ++col) {
      if (!open_.is_set({row, col}) || !is_stop({row, col})) continue;
      vertices_[open_.place_of({row, col})] = static_cast<Vertex>(cells_.size());
      cells_.push_back({row, col});
    }
  }
}

std::uint64_t Subgoals::bytes() const {
  return open_.bytes() + row_stops_.bytes() + column_stops_.bytes() +
         std::span(cells_).size_bytes() + std::span(vertices_).size_bytes();
}

void Subgoals::renumber(const std::vector<Vertex>& order) {
  const std::vector<Cell> old = cells_;
  for (Vertex vertex = 0; vertex < order.size(); ++vertex) {
    cells_[vertex] = old[order[vertex]];
    vertices_[open_.place_of(cells_[vertex])] = vertex;
  }
}

void Subgoals::for_each_pair(Moves moves,
                             const std::function<void(Vertex, Vertex, Length)>& join) const {
  for (Vertex vertex = 0; vertex < size(); ++vertex) {
    // Sight is mutual, so each pair is joined from its first end.
    const auto visit = [&, from = cells_[vertex]](Cell cell) {
      if (cell > from) join(vertex, vertex_at(cell), length_across(from, cell, moves));
    };
    if (moves == Moves::four) {
      for_each_in_sight<4>(cells_[vertex], visit);
    } else {
      for_each_in_sight<8>(cells_[vertex], visit);
    }
  }
}

bool Subgoals::is_clear(Cell from, Cell to) const {
  const Cell step{sign(to.row - from.row), sign(to.col - from.col)};
  if ((step.row == 0) != (step.col == 0)) {
    const BitPlane& stops = step.row == 0 ? row_stops_ : column_stops_;
    const Cell cell = step.row == 0 ? from : transposed(from);
    const int length = std::abs(to.row - from.row + to.col - from.col);
    return open_.is_set(to) &&
           length <= (step.row + step.col > 0 ? stops.steps_to_next<1>(cell, length)
                                              : stops.steps_to_next<-1>(cell, length));
  }
  for (; from != to; from = from + step) {
    if (!open_.is_set(from + step) || !open_.is_set(from + Cell{step.row, 0}) ||
        !open_.is_set(from + Cell{0, step.col})) {
      return false;
    }
  }
  return true;
}

}  // namespace mazemark::solvers
