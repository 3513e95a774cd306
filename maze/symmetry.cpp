#include "mazemark/symmetry.hpp"

#include <xxhash.h>

#include <algorithm>

#include "mazemark/terrain.hpp"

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

Cell flipped(Cell cell, Size size, unsigned symmetry) {
  return {(symmetry & 1U) != 0 ? size.height - 1 - cell.row : cell.row,
          (symmetry & 2U) != 0 ? size.width - 1 - cell.col : cell.col};
}

Cell swapped(Cell cell, unsigned symmetry) {
  return (symmetry & 4U) != 0 ? Cell{cell.col, cell.row} : cell;
}

Grid turned(const Grid& grid, unsigned symmetry) {
  Grid result = ((symmetry & 1U) != 0 ? grid.upside_down() : grid).transposed();
  if ((symmetry & 2U) != 0) result = result.upside_down();
  if ((symmetry & 4U) == 0) result = result.transposed();
  if (grid.terrain() == nullptr) return result;
  result.lay_terrain([&](int row, std::span<double> costs) {
    for (int col = 0; col < std::ssize(costs); ++col)
      costs[col] =
          grid.terrain()->at(flipped(swapped({row, col}, symmetry), grid.size(), symmetry));
  });
  return result;
}

bool is_open_field(const Grid& grid) {
  return grid.terrain() != nullptr && grid.open_count() == grid.size().cells();
}

std::uint64_t lowest_checksum_of_terrain(const Grid& grid) {
  std::uint64_t lowest = UINT64_MAX;
  for (unsigned symmetry = 0; symmetry < symmetry_count; ++symmetry)
    lowest = std::min(lowest, turned(grid, symmetry).terrain()->checksum());
  return lowest;
}

std::uint64_t lowest_checksum_of_walls(const Grid& grid) {
  Grid rotated = without_outer_rows(without_outer_rows(grid).transposed());
  std::uint64_t lowest = UINT64_MAX;
  for (int quarter_turns = 0; quarter_turns < 4; ++quarter_turns) {
    const Grid mirrored = rotated.upside_down();
    lowest = std::min({lowest, rotated.checksum(), mirrored.checksum()});
    if (quarter_turns < 3) rotated = mirrored.transposed();
  }
  return lowest;
}

}  // namespace

Instance turned(const Instance& maze, unsigned symmetry) {
  const auto end = [&](Cell cell) {
    return swapped(flipped(cell, maze.grid->size(), symmetry), symmetry);
  };
  return {std::make_shared<const Grid>(turned(*maze.grid, symmetry)), end(maze.start),
          end(maze.goal), maze.moves};
}

std::uint64_t layout_checksum(const Grid& grid) {
  return is_open_field(grid) ? grid.terrain()->checksum() : grid.checksum();
}

std::uint64_t canonical_hash(const Grid& grid) {
  if (grid.open_count() == 0) return 0;
  const std::uint64_t lowest =
      is_open_field(grid) ? lowest_checksum_of_terrain(grid) : lowest_checksum_of_walls(grid);
  // The lowest of eight hashes leans low, so it is hashed once more.
  return XXH3_64bits(&lowest, sizeof lowest);
}

}  // namespace mazemark
