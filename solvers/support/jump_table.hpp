// For each cell, the jump points that a jump point search would find from it as its start. Some
// shortest path to any other cell passes one of them, unless it goes straight there. They are far
// fewer than the subgoals in sight, as a wall that faces the cell has none.
#pragma once

#include "runs.hpp"
#include "subgoals.hpp"

namespace mazemark::solvers {

class JumpTable {
 public:
  static constexpr int longest_side = UINT16_MAX / 2;

  JumpTable(const Grid& grid, Moves moves, const Subgoals& subgoals);

  [[nodiscard]] std::uint64_t bytes() const;
  void prefetch(Cell cell) const { __builtin_prefetch(&sweeps_from(cell)); }

  /// Calls `visit(vertex)` for each jump point.
  template <class Visit>
  void for_each_jump(Cell cell, Visit visit) const {
    for (const Sweep sweep : sweeps_from(cell)) __builtin_prefetch(jumps_.data() + sweep.first);
    for (const Sweep sweep : sweeps_from(cell)) {
      for (const Vertex vertex : std::span(jumps_).subspan(sweep.first, sweep.jumps)) visit(vertex);
    }
  }

  /// Whether the way that sweeps first and then runs straight is legal.
  [[nodiscard]] bool is_direct(Cell from, Cell to) const;

 private:
  /// Cells on one line share their later jumps, so each needs only its place among those.
  struct Sweep {
    std::uint32_t first;
    std::uint16_t jumps;
    std::uint16_t length;
  };
  /// These are in the order of the diagonals. With four moves, the last two are empty.
  struct alignas(32) Sweeps : std::array<Sweep, 4> {};

  [[nodiscard]] const Sweeps& sweeps_from(Cell cell) const {
    return sweeps_[static_cast<std::size_t>(cell.row) * width_ + cell.col];
  }

  template <Direction Way, Direction One, Direction Other>
  void add_sweeps(const Grid& grid, const Subgoals& subgoals, const Stops& rows,
                  const Stops& columns);

  Moves moves_;
  std::size_t width_;
  /// Walls are set. The second plane is transposed.
  BitPlane row_walls_;
  BitPlane column_walls_;
  std::vector<Sweeps> sweeps_;
  std::vector<Vertex> jumps_;
};

}  // namespace mazemark::solvers
