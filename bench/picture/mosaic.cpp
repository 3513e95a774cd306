#include "mosaic.hpp"

#include <algorithm>

#include "mazemark/rooms.hpp"

namespace mazemark::picture {
namespace {

constexpr int largest_zoom = 40;

/// Every room is open, inside a border that has at most a way in and a way out.
bool is_carved(const Grid& grid) {
  const Size rooms = rooms_in(grid.size());
  int gaps = 0;
  for (int row = 0; row < grid.height(); ++row) {
    for (int col = 0; col < grid.width(); ++col) {
      const bool is_inside = row > 0 && col > 0 && row < 2 * rooms.height && col < 2 * rooms.width;
      if (is_inside && row % 2 == 1 && col % 2 == 1 && !grid.is_open({row, col})) return false;
      if (!is_inside && grid.is_open({row, col}) && ++gaps > 2) return false;
    }
  }
  return rooms.cells() > 1;
}

}  // namespace

Mosaic Mosaic::even(Size maze, int longest_side) {
  Mosaic mosaic;
  const int longer = std::max(maze.width, maze.height);
  const int block = mosaic.cells_a_tile_ = (longer - 1) / longest_side + 1;
  mosaic.zoom_ = std::min(largest_zoom, longest_side / ((longer - 1) / block + 1));
  for (int col = 0; col < maze.width; col += block)
    mosaic.lefts_.push_back(mosaic.lefts_.back() + mosaic.zoom_);
  for (int row = 0; row < maze.height; row += block)
    mosaic.tops_.push_back(mosaic.tops_.back() + mosaic.zoom_);
  return mosaic;
}

Mosaic Mosaic::with_thin_walls(const Grid& grid, int longest_side) {
  const int rooms = std::max(1, std::max(grid.width(), grid.height()) / 2);
  const int pitch = std::min(largest_zoom, longest_side / rooms);
  if (pitch < 3 || !is_carved(grid)) return even(grid.size(), longest_side);
  Mosaic mosaic;
  const int wall = std::max(1, pitch / 8);
  mosaic.zoom_ = pitch - wall;
  const auto lay_out = [&](std::vector<int>& edges, int cells) {
    // An even size has a second line of wall at its end, which takes no room.
    for (int i = 0; i < cells; ++i)
      edges.push_back(edges.back() + (i % 2 == 0 ? wall : i + 1 < cells ? mosaic.zoom_ : 0));
  };
  lay_out(mosaic.lefts_, grid.width());
  lay_out(mosaic.tops_, grid.height());
  return mosaic;
}

Point Mosaic::centre_of(Cell cell, Point origin) const {
  const auto middle = [&](const std::vector<int>& edges, int index) {
    constexpr int beyond = 10;
    const std::size_t tile = index / cells_a_tile_;
    if (index < 0) return -beyond;
    return tile + 1 < edges.size() ? (edges[tile] + edges[tile + 1]) / 2 : edges.back() + beyond;
  };
  return {origin.x + middle(lefts_, cell.col), origin.y + middle(tops_, cell.row)};
}

void Mosaic::lay(const std::vector<int>& choices, Point origin, std::span<Layer> layers) const {
  const std::size_t width = lefts_.size() - 1;
  for (std::size_t row = 0; row + 1 < tops_.size(); ++row) {
    const auto line = std::span(choices).subspan(row * width, width);
    for (std::size_t first = 0, end = 0; first < width; first = end) {
      while (end < width && line[end] == line[first]) ++end;
      if (line[first] < 0) continue;
      layers[line[first]].boxes.push_back(
          {{origin.x + lefts_[first], origin.y + tops_[row]},
           {lefts_[end] - lefts_[first], tops_[row + 1] - tops_[row]}});
    }
  }
}

}  // namespace mazemark::picture
