// Subgoals (Uras, Koenig and Hernández, 2013) are the open cells at the corners of walls. Every
// shortest path can be made of ways across open ground from one subgoal to the next.
#pragma once

#include "bit_plane.hpp"
#include "waypoints.hpp"

namespace mazemark::solvers {

using Vertex = std::uint32_t;

class Subgoals {
 public:
  explicit Subgoals(const Grid& grid);

  [[nodiscard]] std::size_t size() const { return cells_.size(); }
  [[nodiscard]] std::uint64_t bytes() const;
  [[nodiscard]] Cell cell_of(Vertex vertex) const { return cells_[vertex]; }
  /// Of an open cell, this says whether it is a subgoal.
  [[nodiscard]] bool is_stop(Cell cell) const { return row_stops_.is_set(cell); }
  [[nodiscard]] Vertex vertex_at(Cell cell) const { return vertices_[open_.place_of(cell)]; }
  /// The vertex `order[i]` becomes vertex `i`.
  void renumber(const std::vector<Vertex>& order);

  /// Calls `visit(cell)` for each subgoal that has no wall and no subgoal on any straightest way
  /// to it.
  template <unsigned Count, class Visit>
  void for_each_in_sight(Cell from, Visit visit) const {
    const std::array room{
        run<right>(from, INT_MAX, visit), Count == 8 ? run<down>(from, INT_MAX, visit) : 0,
        run<left>(from, INT_MAX, visit), Count == 8 ? run<up>(from, INT_MAX, visit) : 0};
    if constexpr (Count == 8) {
      sweep<4, right, down>(from, room, visit);
      sweep<5, down, left>(from, room, visit);
      sweep<6, left, up>(from, room, visit);
      sweep<7, up, right>(from, room, visit);
    } else {
      sweep<down, left, right>(from, room, visit);
      sweep<up, left, right>(from, room, visit);
    }
  }

  /// Calls `join(one, other, length)` once for each two subgoals that are in sight of each other.
  void for_each_pair(Moves moves, const std::function<void(Vertex, Vertex, Length)>& join) const;

  /// Whether a straight or diagonal line is legal. One that passes a subgoal may be denied.
  [[nodiscard]] bool is_clear(Cell from, Cell to) const;

 private:
  /// Returns how many cells are free ahead, up to `most`.
  template <Direction Ahead, class Visit>
  int run(Cell from, int most, Visit& visit) const {
    constexpr Cell step = steps[Ahead];
    const int length =
        step.row == 0 ? row_stops_.steps_to_next<step.row + step.col>(from, most)
                      : column_stops_.steps_to_next<step.row + step.col>(transposed(from), most);
    if (length > most) return most;
    const Cell end = from + Cell{length * step.row, length * step.col};
    if (open_.is_set(end)) visit(end);
    return length - 1;
  }

  /// What lies beyond the end of one run is hidden from the later runs too.
  template <Direction Way, Direction One, Direction Other, class Visit>
  void sweep(Cell cell, std::array<int, 4> room, Visit& visit) const {
    while (open_.is_set(cell + steps[Way])) {
      // While both runs have room, the cells beside a diagonal are known to be open.
      if (is_diagonal(Way) && (room[One] == 0 || room[Other] == 0) &&
          !(open_.is_set(cell + steps[One]) && open_.is_set(cell + steps[Other]))) {
        return;
      }
      cell = cell + steps[Way];
      if (is_stop(cell)) return visit(cell);
      if (room[One] > 0) room[One] = run<One>(cell, room[One], visit);
      if (room[Other] > 0) room[Other] = run<Other>(cell, room[Other], visit);
    }
  }

  BitPlane open_;
  /// Walls and subgoals are set. The second plane is transposed.
  BitPlane row_stops_;
  BitPlane column_stops_;
  std::vector<Cell> cells_;
  std::vector<Vertex> vertices_;
};

}  // namespace mazemark::solvers
