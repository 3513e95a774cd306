#include "crop.hpp"

#include <algorithm>
#include <bit>

#include "sketch.hpp"

namespace mazemark::formats {
namespace {

/// A smaller picture has no room for a caption or for soft edges.
constexpr int least_side_with_caption = 100;

/// The count of walls in each row, and in each column.
std::pair<std::vector<int>, std::vector<int>> wall_counts(const Grid& grid) {
  return {walls_by_row(grid), walls_by_row(grid.transposed())};
}

/// The first and the last place with at least this many walls.
std::pair<int, int> span_of(const std::vector<int>& counts, int least) {
  const auto has_enough = [&](int count) { return count >= least; };
  return {std::ranges::find_if(counts, has_enough) - counts.begin(),
          counts.rend() - std::find_if(counts.rbegin(), counts.rend(), has_enough) - 1};
}

std::uint64_t walls_in(const Grid& grid, Box box) {
  std::uint64_t walls = 0;
  for (int row = box.first.row; row <= box.last.row; ++row) {
    for (int col = box.first.col; col <= box.last.col; ++col)
      walls += grid.is_open({row, col}) ? 0 : 1;
  }
  return walls;
}

bool has_walled_sides(const Grid& grid, Box box) {
  const auto [first, last] = box;
  const std::array<Box, 4> sides{{{first, {first.row, last.col}},
                                  {{last.row, first.col}, last},
                                  {first, {last.row, first.col}},
                                  {{first.row, last.col}, last}}};
  return std::min(box.size().width, box.size().height) >= 3 &&
         std::ranges::all_of(
             sides, [&](Box side) { return 2 * walls_in(grid, side) > side.size().cells(); });
}

/// The longest run of places that have any wall.
std::pair<int, int> longest_band(const std::vector<int>& counts) {
  std::pair<int, int> longest{0, 0};
  for (int first = 0, last = 0; last < std::ssize(counts); ++last) {
    if (counts[last] == 0) first = last + 1;
    if (last - first > longest.second - longest.first) longest = {first, last};
  }
  return longest;
}

/// Soft edges and round corners leave false gaps in the outermost pixels of a thick wall.
Box within_soft_edges(const Grid& grid, Box box) {
  constexpr int deepest = 8;
  for (int depth = 0; depth <= deepest; ++depth) {
    const Box inner{box.first + Cell{depth, depth}, box.last - Cell{depth, depth}};
    if (!has_walled_sides(grid, inner)) break;
    if (border_gaps(cropped(grid, inner)).size() <= 2) return inner;
  }
  return box;
}

/// The outer wall is nearly as long as the longest, which a caption or a blurred edge is not.
std::optional<Box> long_walls_of(const Grid& grid) {
  const auto [top, bottom] = longest_band(walls_by_row(grid));
  const Cell offset{top, 0};
  const Grid band = cropped(grid, {offset, {bottom, grid.width() - 1}});
  const auto [in_row, in_column] = wall_counts(band);
  const auto [first_row, last_row] = span_of(in_row, std::ranges::max(in_row) * 3 / 4);
  const auto [first_col, last_col] = span_of(in_column, std::ranges::max(in_column) * 3 / 4);
  const Box box{{first_row, first_col}, {last_row, last_col}};
  if (3 * band.height() < grid.height() || !has_walled_sides(band, box) ||
      10 * walls_in(band, box) < 8 * (band.size().cells() - band.open_count())) {
    return std::nullopt;
  }
  return Box{box.first + offset, box.last + offset};
}

}  // namespace

Cell Box::nearest_to(Cell cell) const {
  return {std::clamp(cell.row, first.row, last.row), std::clamp(cell.col, first.col, last.col)};
}

void Box::extend_to(Cell cell) {
  first = {std::min(first.row, cell.row), std::min(first.col, cell.col)};
  last = {std::max(last.row, cell.row), std::max(last.col, cell.col)};
}

std::vector<int> walls_by_row(const Grid& grid) {
  std::vector<int> walls(grid.height(), grid.width());
  for (int row = 0; row < grid.height(); ++row) {
    for (const std::uint64_t word : grid.row(row)) walls[row] -= std::popcount(word);
  }
  return walls;
}

std::optional<Box> outer_wall_of(const Grid& grid) {
  const std::uint64_t walls = grid.size().cells() - grid.open_count();
  if (walls == 0) return std::nullopt;
  const auto [in_row, in_column] = wall_counts(grid);
  const auto [top, bottom] = span_of(in_row, 1);
  const auto [leftmost, rightmost] = span_of(in_column, 1);
  const Box all{{top, leftmost}, {bottom, rightmost}};
  const auto box = has_walled_sides(grid, all) ? std::optional(all) : std::nullopt;
  if (std::min(grid.width(), grid.height()) < least_side_with_caption) return box;
  // With no margin, the picture is as likely to be a dense field of obstacles.
  if (box && box->size() == grid.size()) return box;
  const auto walled = box ? box : long_walls_of(grid);
  return walled ? std::optional(within_soft_edges(grid, *walled)) : std::nullopt;
}

bool is_surrounded_by_floor(const Grid& grid) {
  if (std::min(grid.width(), grid.height()) < least_side_with_caption) return false;
  const auto [in_row, in_column] = wall_counts(grid);
  const auto is_island = [](const std::vector<int>& counts) {
    const auto [first, last] = span_of(counts, 1);
    // A round wall touches the edge of its picture at little more than a point.
    const int longest = std::ranges::max(counts);
    return 2 * (last - first) > std::ssize(counts) && 2 * counts.front() < longest &&
           2 * counts.back() < longest &&
           std::count(counts.begin() + first, counts.begin() + last, 0) == 0;
  };
  const int last_row = grid.height() - 1;
  const int last_col = grid.width() - 1;
  const int reach = std::min(last_row, last_col) / 20;
  const auto is_clear = [&](Cell corner) {
    return walls_in(grid, {corner, corner + Cell{reach, reach}}) == 0;
  };
  return is_island(in_row) && is_island(in_column) && is_clear({0, 0}) &&
         is_clear({last_row - reach, last_col - reach});
}

Grid cropped(const Grid& grid, Box box) {
  Grid part(box.size());
  for (int row = 0; row < part.height(); ++row) {
    for (int col = 0; col < part.width(); ++col) {
      if (grid.is_open(box.first + Cell{row, col})) part.open({row, col});
    }
  }
  return part;
}

}  // namespace mazemark::formats
