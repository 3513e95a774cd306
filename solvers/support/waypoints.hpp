#pragma once

#include "mazemark/search/distance.hpp"

namespace mazemark::solvers {

constexpr int sign(int value) { return static_cast<int>(value > 0) - static_cast<int>(value < 0); }

/// The length of a way across open ground.
inline Length length_across(Cell from, Cell to, Moves moves) {
  const std::uint32_t rows = std::abs(to.row - from.row);
  const std::uint32_t cols = std::abs(to.col - from.col);
  const std::uint32_t diagonals = moves == Moves::four ? 0 : std::min(rows, cols);
  return {rows + cols - 2 * diagonals, diagonals};
}

/// Where a way across open ground turns, if it sweeps first and then runs straight. With eight
/// moves a sweep is diagonal, and with four it is vertical.
template <unsigned Count>
Cell turning_point(Cell from, Cell to) {
  if (Count == 4) return {to.row, from.col};
  const Cell way = to - from;
  const int length = std::min(std::abs(way.row), std::abs(way.col));
  return from + Cell{length * sign(way.row), length * sign(way.col)};
}

}  // namespace mazemark::solvers
