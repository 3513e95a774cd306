#pragma once

#include <algorithm>

#include "mazemark/grid.hpp"

namespace mazemark::corpus {

/// The same for a grid and its rotations and mirror images. Two grids that merely collide cost a
/// needless redraw, never a leak.
inline std::uint64_t symmetric_hash(Grid grid) {
  std::uint64_t lowest = UINT64_MAX;
  for (int quarter_turns = 0; quarter_turns < 4; ++quarter_turns) {
    const Grid mirrored = grid.upside_down();
    lowest = std::min({lowest, grid.checksum(), mirrored.checksum()});
    if (quarter_turns < 3) grid = mirrored.transposed();
  }
  return lowest;
}

}  // namespace mazemark::corpus
