#include "mazemark/symmetry.hpp"

#include <xxhash.h>

#include <algorithm>

namespace mazemark {
namespace {

/// Drops the rows of solid wall at the top and the bottom. The grid must have an open cell.
Grid without_outer_rows(Grid grid) {
  const auto is_solid = [&](int row) {
    return std::ranges::all_of(grid.row(row), [](std::uint64_t word) { return word == 0; });
  };
  int top = 0;
  int end = grid.height();
  while (is_solid(top)) ++top;
  while (is_solid(end - 1)) --end;
  if (end - top == grid.height()) return grid;
  Grid rest({grid.width(), end - top});
  for (int row = top; row < end; ++row)
    std::ranges::copy(grid.row(row), rest.row(row - top).begin());
  return rest;
}

}  // namespace

std::uint64_t canonical_hash(const Grid& grid) {
  if (grid.open_count() == 0) return 0;
  Grid turned = without_outer_rows(without_outer_rows(grid).transposed());
  std::uint64_t lowest = UINT64_MAX;
  for (int quarter_turns = 0; quarter_turns < 4; ++quarter_turns) {
    const Grid mirrored = turned.upside_down();
    lowest = std::min({lowest, turned.checksum(), mirrored.checksum()});
    if (quarter_turns < 3) turned = mirrored.transposed();
  }
  // The lowest of eight hashes leans low, so it is hashed once more.
  return XXH3_64bits(&lowest, sizeof lowest);
}

}  // namespace mazemark
