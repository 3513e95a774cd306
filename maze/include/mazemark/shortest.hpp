// The reference searches that solvers are judged by. They share no code with the solvers.
#pragma once

#include <algorithm>
#include <optional>
#include <span>

#include "mazemark/instance.hpp"

namespace mazemark {

/// The cost is empty when the goal cannot be reached. The cost of a `known` path spares it cells
/// that cannot do as well.
std::optional<Cost> lowest_cost(const Instance& instance, std::optional<Cost> known = {});

/// No path can be shorter than this.
constexpr Length open_length(Cell from, Cell to, Rules rules) {
  const std::uint32_t rows = std::max(to.row - from.row, from.row - to.row);
  const std::uint32_t cols = std::max(to.col - from.col, from.col - to.col);
  const std::uint32_t diagonals = rules.neighbours == Moves::four ? 0 : std::min(rows, cols);
  return rules.length_of(right) * (rows + cols - 2 * diagonals) +
         rules.length_of(down_right) * diagonals;
}

/// This is a rough figure. Filters use it to bound their work without a clock.
double search_nanoseconds_a_cell(Rules rules, Ground ground);

/// Whether exactly one path has the lowest cost.
bool has_one_shortest_path(const Instance& instance);

/// The goal that takes the fewest straight moves to reach, or the first if none can be reached.
Cell nearest_goal(const Grid& grid, Cell start, std::span<const Cell> goals);

}  // namespace mazemark
