#pragma once

#include <optional>

#include "mazemark/grid.hpp"

namespace mazemark::formats {

/// A rectangle of cells, with both corners in it.
struct Box {
  Cell first;
  Cell last;

  [[nodiscard]] Size size() const { return {last.col - first.col + 1, last.row - first.row + 1}; }
  [[nodiscard]] Cell nearest_to(Cell cell) const;
  [[nodiscard]] bool contains(Cell cell) const { return nearest_to(cell) == cell; }
  void extend_to(Cell cell);
};

std::vector<int> walls_by_row(const Grid& grid);

/// The rectangle of a maze's outer wall, if it has one. What lies outside it is margin or caption.
std::optional<Box> outer_wall_of(const Grid& grid);

/// Whether there is floor all round walls that fill most of the picture, as round a circular maze.
bool is_surrounded_by_floor(const Grid& grid);

Grid cropped(const Grid& grid, Box box);

}  // namespace mazemark::formats
