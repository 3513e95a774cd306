// Where the cells of a maze lie on the page.
#pragma once

#include <span>

#include "scene.hpp"

namespace mazemark::picture {

/// A maze is laid in tiles: one a cell, or one for a block of cells if it is large.
class Mosaic {
 public:
  /// The tiles are square, and take at most `longest_side` pixels each way.
  static Mosaic even(Size maze, int longest_side);
  /// The cells between rooms are thin, if the maze is carved and there is room for that.
  static Mosaic with_thin_walls(const Grid& grid, int longest_side);

  /// This is the side of a cell, or of a room where walls are thin.
  [[nodiscard]] int zoom() const { return zoom_; }
  [[nodiscard]] bool has_thin_walls() const { return lefts_[1] != zoom_; }
  [[nodiscard]] Size pixels() const { return {lefts_.back(), tops_.back()}; }
  [[nodiscard]] std::size_t tile_count() const { return (lefts_.size() - 1) * (tops_.size() - 1); }
  [[nodiscard]] std::size_t tile_of(Cell cell) const {
    return cell.row / cells_a_tile_ * (lefts_.size() - 1) + cell.col / cells_a_tile_;
  }
  /// A cell outside the maze is put just beyond its edge.
  [[nodiscard]] Point centre_of(Cell cell, Point origin) const;

  /// Puts each tile in the layer that `choices` names for it, or in none for a negative choice.
  void lay(const std::vector<int>& choices, Point origin, std::span<Layer> layers) const;

 private:
  int cells_a_tile_ = 1;
  int zoom_ = 1;
  /// These are the edges of the tiles, with the far edge of the last.
  std::vector<int> lefts_{0};
  std::vector<int> tops_{0};
};

}  // namespace mazemark::picture
