#include "drawn_cells.hpp"

#include <algorithm>
#include <numeric>

#include "crop.hpp"
#include "mazemark/shortest.hpp"

namespace mazemark::formats {
namespace {

/// A smaller square is more likely a few cells of a pixel each.
constexpr int least_cell_side = 4;

/// Neighbouring rows that have equally many walls.
struct Band {
  int first;
  int length;
  int walls;
};
using Bands = std::vector<Band>;

Bands bands_of(const Grid& grid) {
  Bands bands;
  for (const int walls : walls_by_row(grid)) {
    if (bands.empty() || bands.back().walls != walls)
      bands.push_back({bands.empty() ? 0 : bands.back().first + bands.back().length, 0, walls});
    ++bands.back().length;
  }
  return bands;
}

/// Counts the thin bands that go clean through, or bar, two rows of equal squares.
int count_grid_lines(const Bands& bands, const Bands& across) {
  const int fewest = std::ranges::min(bands, {}, &Band::walls).walls;
  int lines = 0;
  for (std::size_t i = 1; i + 1 < bands.size(); ++i) {
    const int side = bands[i - 1].length;
    const auto is_as_long = [&](Band band) { return std::abs(band.length - side) <= 1; };
    const auto has_square = [&](Band band) {
      return std::abs(band.walls - bands[i].walls) >= side;
    };
    const bool is_line =
        bands[i].walls == fewest || bands[i].walls == across.back().first + across.back().length;
    if (is_line && side >= std::max(least_cell_side, 3 * bands[i].length) &&
        is_as_long(bands[i + 1]) && has_square(bands[i - 1]) && has_square(bands[i + 1]) &&
        std::ranges::any_of(across, is_as_long))
      ++lines;
  }
  return lines;
}

/// Gives the side of the squares that the walls are made of, and how many bands show it.
std::pair<int, int> cell_side_of(const Grid& grid, std::ptrdiff_t cut_short) {
  std::vector<int> lengths;
  for (const Bands& bands : {bands_of(grid), bands_of(grid.transposed())}) {
    for (std::ptrdiff_t i = cut_short; i + cut_short < std::ssize(bands); ++i)
      lengths.push_back(bands[i].length);
  }
  const int exact = std::accumulate(lengths.begin(), lengths.end(), 0, std::gcd<int, int>);
  // A plot's cells are no whole number of pixels wide.
  const int shortest = lengths.empty() ? 0 : std::ranges::min(lengths);
  const auto is_near_multiple = [&](int length) { return length % shortest <= length / shortest; };
  const bool is_plot =
      shortest >= 2 * least_cell_side && std::ranges::all_of(lengths, is_near_multiple);
  return {is_plot ? shortest : exact, lengths.size()};
}

/// The first and the last row that hold a whole square of wall.
std::pair<int, int> rows_of_cells(const Grid& grid, int side) {
  Bands bands = bands_of(grid);
  std::erase_if(bands, [&](Band band) { return std::min(band.length, band.walls) + 1 < side; });
  if (bands.empty()) return {0, grid.height() - 1};
  return {bands[0].first, bands.back().first + bands.back().length - 1};
}

/// Where the middle of a picture is drawn in squares and its rim may not be, this is the part that
/// is.
std::optional<Box> drawn_cells_of(const Sketch& sketch, bool has_ends) {
  const Grid& grid = sketch.grid;
  const Cell last{grid.height() - 1, grid.width() - 1};
  const Cell quarter{last.row / 4, last.col / 4};
  const auto [side, bands] = cell_side_of(cropped(grid, {quarter, last - quarter}), 1);
  const bool has_mark_of_that_size = std::ssize(sketch.goals) == std::ptrdiff_t{side} * side;
  if (side < least_cell_side || (bands < 3 && !has_mark_of_that_size)) return std::nullopt;
  const auto [top, bottom] = rows_of_cells(grid, side);
  const auto [left, right] =
      rows_of_cells(cropped(grid, {{top, 0}, {bottom, last.col}}).transposed(), side);
  // A rim of whole squares is floor, unless it is clear all round a crowded field.
  const bool is_ring = top > 0 && left > 0 && bottom < last.row && right < last.col;
  const bool has_margin = is_ring && has_ends && bands >= 8;
  if (cell_side_of(grid, 0).first == side && !has_margin) return std::nullopt;
  return Box{{top, left}, {bottom, right}};
}

/// The lowest cost where each row is open only from `span(row).first` to its second.
template <class Span>
std::optional<Cost> cost_within(Instance maze, Span span) {
  Grid grid = *maze.grid;
  for (int row = 0; row < grid.height(); ++row) {
    const auto [first, last] = span(row);
    for (int col = 0; col < grid.width(); ++col) {
      if (col < first || col > last) grid.close({row, col});
    }
  }
  if (!grid.is_open(maze.start) || !grid.is_open(maze.goal)) return std::nullopt;
  maze.grid = std::make_shared<const Grid>(std::move(grid));
  return lowest_cost(maze);
}

bool leaves_cells(const Instance& maze, Box box, bool are_ends_cells) {
  if (are_ends_cells) {
    box.extend_to(maze.start);
    box.extend_to(maze.goal);
  }
  return lowest_cost(maze) != cost_within(maze, [&](int row) {
           return std::pair(box.first.col, box.contains({row, box.first.col}) ? box.last.col : -1);
         });
}

/// The way round obstacles on an open floor is little shorter than the way between them.
bool leaves_round_maze(const Instance& maze) {
  const Grid& grid = *maze.grid;
  // The ends may lie a little outside the walls.
  const int reach = std::min(grid.width(), grid.height()) / 10;
  const auto inside = cost_within(maze, [&](int row) {
    std::pair span{0, grid.width() - 1};
    while (grid.is_open({row, span.first})) ++span.first;
    while (grid.is_open({row, span.second})) --span.second;
    for (const Cell end : {maze.start, maze.goal}) {
      if (std::abs(end.row - row) <= reach)
        span = {std::min(span.first, end.col - reach), std::max(span.second, end.col + reach)};
    }
    return span;
  });
  return inside && 4 * inside->value() > 5 * lowest_cost(maze).value_or(*inside).value();
}

}  // namespace

void refuse_grid_lines(const Grid& grid) {
  const Bands rows = bands_of(grid);
  const Bands columns = bands_of(grid.transposed());
  if (count_grid_lines(rows, columns) + count_grid_lines(columns, rows) >= 2) {
    throw InputError(
        "it has grid lines between its cells, and each pixel is read as a cell; save it with no "
        "lines");
  }
}

void refuse_way_round(const Sketch& sketch, const ReadOptions& options) {
  const bool has_ends = sketch.has_ends(options);
  const auto box = drawn_cells_of(sketch, has_ends);
  if (!box && !(has_ends && is_surrounded_by_floor(sketch.grid))) return;
  Sketch settled = sketch;
  const Instance maze = settle_endpoints(settled, options);
  if (box ? leaves_cells(maze, *box, has_ends) : leaves_round_maze(maze)) {
    throw InputError(
        "a path would go round the outside of the maze, by a margin or a title bar; crop that "
        "away, or paint it black");
  }
}

}  // namespace mazemark::formats
