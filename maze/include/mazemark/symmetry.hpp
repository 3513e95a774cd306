#pragma once

#include "mazemark/instance.hpp"

namespace mazemark {

inline constexpr unsigned symmetry_count = 8;

/// Bit 0 of the symmetry turns the maze upside down, bit 1 swaps left and right, and then bit 2
/// swaps rows and columns.
Instance turned(const Instance& maze, unsigned symmetry);

/// A checksum of the walls, or of the terrain where there are no walls to tell grids apart.
std::uint64_t layout_checksum(const Grid& grid);

/// A hash of the walls that is the same however the grid is turned, mirrored or padded with wall.
/// It is evenly spread, and the same on every machine. Terrain counts only where there are no
/// walls.
std::uint64_t canonical_hash(const Grid& grid);

}  // namespace mazemark
