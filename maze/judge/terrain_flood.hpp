#pragma once

#include <optional>
#include <vector>

#include "mazemark/instance.hpp"

namespace mazemark {

/// The lowest cost from each cell to the nearest goal, numbered as the terrain is. It is infinite
/// for a cell that is cut off, and minus infinity for a wall. With `enough`, only the start and its
/// shortest paths need be right, and no path that costs more than that need be found.
std::vector<double> flood_terrain(const Instance& maze, std::span<const Cell> goals,
                                  std::optional<double> enough);

}  // namespace mazemark
