#pragma once

#include "mazemark/grid.hpp"

namespace mazemark {

/// A hash of the walls that is the same however the grid is turned, mirrored or padded with wall.
/// It is evenly spread, and the same on every machine.
std::uint64_t canonical_hash(const Grid& grid);

}  // namespace mazemark
