#pragma once

#include <optional>

#include "mazemark/grid.hpp"

namespace mazemark::formats {

/// A rectangle of cells, with both corners in it.
/// A smaller picture has no room for a caption or for soft edges.
constexpr int least_side_with_caption = 100;

struct Box {
  Cell first;
  Cell last;

  [[nodiscard]] Size size() const { return {last.col - first.col + 1, last.row - first.row + 1}; }
  [[nodiscard]] Cell nearest_to(Cell cell) const;
  void extend_to(Cell cell);
};

/// The rectangle of a maze's outer wall, if it has one. What lies outside it is margin or caption.
std::optional<Box> outer_wall_of(const Grid& grid);

/// Whether there is floor all round walls that fill most of the picture, as round a circular maze.
bool is_surrounded_by_floor(const Grid& grid);

Grid cropped(const Grid& grid, Box box);

}  // namespace mazemark::formats
