// Regions are joined by straight moves, so that a maze's endpoints do not depend on the rules.
#pragma once

#include "mazemark/grid.hpp"

namespace mazemark {

/// A grid with only the largest connected region open; of equals, the first in reading order.
Grid largest_region(const Grid& grid);

/// A grid with only the region of this open cell open. With eight moves, cells that touch at a
/// corner are joined too.
Grid region_of(const Grid& grid, Cell cell, Moves joins = Moves::four);

/// Two cells of a grid that is one region, as far apart as two floods can find.
std::pair<Cell, Cell> far_ends(const Grid& region);

/// A cell that takes the most straight moves to reach from `origin`.
Cell farthest_from(const Grid& grid, Cell origin);

/// The cells that take exactly this many straight moves to reach, in reading order.
std::vector<Cell> cells_at(const Grid& grid, Cell origin, std::uint32_t moves);

}  // namespace mazemark
