#pragma once

#include <algorithm>

#include "scene.hpp"

namespace mazemark::picture {

/// Maps a maze to square tiles on the page: one a cell, or one for a block of a large maze.
class Mosaic {
 public:
  explicit Mosaic(Size maze)
      : cells_a_tile_((std::max(maze.width, maze.height) - 1) / longest_side + 1),
        tiles_{(maze.width - 1) / cells_a_tile_ + 1, (maze.height - 1) / cells_a_tile_ + 1},
        zoom_(std::min(40, longest_side / std::max(tiles_.width, tiles_.height))) {}

  [[nodiscard]] int zoom() const { return zoom_; }
  [[nodiscard]] Size pixels() const { return {tiles_.width * zoom_, tiles_.height * zoom_}; }
  [[nodiscard]] std::size_t tile_count() const { return tiles_.cells(); }
  [[nodiscard]] std::size_t tile_of(Cell cell) const {
    return cell.row / cells_a_tile_ * tiles_.width + cell.col / cells_a_tile_;
  }
  [[nodiscard]] Point centre_of(Cell cell, Point origin) const {
    return {origin.x + cell.col / cells_a_tile_ * zoom_ + zoom_ / 2,
            origin.y + cell.row / cells_a_tile_ * zoom_ + zoom_ / 2};
  }

  /// Puts each tile in the layer that `choices` names for it, or in none for a negative choice.
  void lay(const std::vector<int>& choices, Point origin, std::span<Layer> layers) const {
    for (int row = 0; row < tiles_.height; ++row) {
      const auto line =
          std::span(choices).subspan(std::size_t{1} * row * tiles_.width, tiles_.width);
      for (int first = 0, end = 0; first < tiles_.width; first = end) {
        while (end < tiles_.width && line[end] == line[first]) ++end;
        if (line[first] < 0) continue;
        layers[line[first]].boxes.push_back(
            {{origin.x + first * zoom_, origin.y + row * zoom_}, {(end - first) * zoom_, zoom_}});
      }
    }
  }

 private:
  static constexpr int longest_side = 540;

  int cells_a_tile_;
  Size tiles_;
  int zoom_;
};

}  // namespace mazemark::picture
