#pragma once

#include <algorithm>
#include <bit>
#include <cstdlib>

#include "mazemark/rules.hpp"

namespace mazemark::solvers {

using Weight = std::uint64_t;

/// Gives a whole number that sorts as the amount does. The bits of a positive double do so.
constexpr Weight key_of(Weight weight) { return weight; }
constexpr Weight key_of(double cost) { return std::bit_cast<Weight>(cost); }

constexpr Weight weight_of(Direction move) {
  return is_diagonal(move) ? diagonal_weight : straight_weight;
}

/// The lowest cost on an empty grid: Manhattan distance with four moves, octile with eight.
template <unsigned Count>
Weight open_distance(Cell from, Cell to, Weight diagonal = diagonal_weight) {
  const Weight rows = std::abs(to.row - from.row);
  const Weight cols = std::abs(to.col - from.col);
  const Weight saved_by_diagonal = Count == 8 ? 2 * straight_weight - diagonal : 0;
  return (rows + cols) * straight_weight - std::min(rows, cols) * saved_by_diagonal;
}

}  // namespace mazemark::solvers
