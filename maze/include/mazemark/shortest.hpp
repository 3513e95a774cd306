// The reference searches that solvers are judged by. They share no code with the solvers.
#pragma once

#include <optional>
#include <span>

#include "mazemark/instance.hpp"

namespace mazemark {

/// The cost is empty when the goal cannot be reached. The cost of a `known` path spares it cells
/// that cannot do as well.
std::optional<Cost> lowest_cost(const Instance& instance, std::optional<Cost> known = {});

/// No path can cost less than this.
Cost cost_without_walls(Cell from, Cell to, Rules rules);

/// This is a rough figure. Filters use it to bound their work without a clock.
double search_nanoseconds_a_cell(Rules rules);

/// Whether exactly one path has the lowest cost.
bool has_one_shortest_path(const Instance& instance);

/// The goal that takes the fewest straight moves to reach, or the first if none can be reached.
Cell nearest_goal(const Grid& grid, Cell start, std::span<const Cell> goals);

}  // namespace mazemark
