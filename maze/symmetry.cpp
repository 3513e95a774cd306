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

Instance turned(const Instance& maze, unsigned symmetry) {
  Grid grid = *maze.grid;
  std::array ends{maze.start, maze.goal};
  const auto flip = [&] {
    grid = grid.upside_down();
    for (Cell& end : ends) end.row = grid.height() - 1 - end.row;
  };
  const auto transpose = [&] {
    grid = grid.transposed();
    for (Cell& end : ends) std::swap(end.row, end.col);
  };
  if ((symmetry & 1U) != 0) flip();
  transpose();
  if ((symmetry & 2U) != 0) flip();
  if ((symmetry & 4U) == 0) transpose();
  return {std::make_shared<const Grid>(std::move(grid)), ends[0], ends[1], maze.moves};
}

std::uint64_t canonical_hash(const Grid& grid) {
  if (grid.open_count() == 0) return 0;
  Grid rotated = without_outer_rows(without_outer_rows(grid).transposed());
  std::uint64_t lowest = UINT64_MAX;
  for (int quarter_turns = 0; quarter_turns < 4; ++quarter_turns) {
    const Grid mirrored = rotated.upside_down();
    lowest = std::min({lowest, rotated.checksum(), mirrored.checksum()});
    if (quarter_turns < 3) rotated = mirrored.transposed();
  }
  // The lowest of eight hashes leans low, so it is hashed once more.
  return XXH3_64bits(&lowest, sizeof lowest);
}

}  // namespace mazemark
