// Delta debugging (Zeller and Hildebrandt, 2002): try to drop large stretches first, then halves of
// those, down to single rows, columns and walls.
#include "shrink.hpp"

#include <algorithm>
#include <bit>
#include <optional>

#include "mazemark/assignment.hpp"
#include "mazemark/symmetry.hpp"
#include "mazemark/terrain.hpp"

namespace mazemark {
namespace {

constexpr unsigned transposition = 4;

/// Each open cell gets the cost that it had in `old`, or 1 if it was a wall there.
template <class OldRow>
Instance priced_like(const Grid& old, OldRow old_row, Grid grid, Cell start, Cell goal) {
  if (old.terrain() != nullptr) {
    grid.lay_terrain([&](int row, std::span<double> costs) {
      std::ranges::replace_copy(old.terrain()->row(old_row(row)), costs.begin(), Terrain::wall,
                                1.0);
    });
  }
  return with_plain_ends({std::make_shared<const Grid>(std::move(grid)), start, goal});
}

/// An end on a row that goes moves to the nearest row that stays.
std::optional<Instance> without_rows(const Instance& maze, int first, int count) {
  const Grid& grid = *maze.grid;
  count = std::min(count, grid.height() - first);
  if (count == grid.height()) return std::nullopt;
  Grid rest({grid.width(), grid.height() - count});
  const auto old_row = [&](int row) { return row < first ? row : row + count; };
  for (int row = 0; row < rest.height(); ++row)
    std::ranges::copy(grid.row(old_row(row)), rest.row(row).begin());
  std::array ends{maze.start, maze.goal};
  for (Cell& end : ends) {
    if (end.row >= first) end.row = std::min(std::max(first, end.row - count), rest.height() - 1);
    rest.open(end);
  }
  if (ends[0] == ends[1]) return std::nullopt;
  return priced_like(grid, old_row, std::move(rest), ends[0], ends[1]);
}

std::optional<Instance> without_columns(const Instance& maze, int first, int count) {
  const auto rest = without_rows(turned(maze, transposition), first, count);
  return rest ? std::optional(turned(*rest, transposition)) : std::nullopt;
}

std::optional<Instance> without_walls(const Instance& maze, int first, int count) {
  Grid grid(maze.grid->size());
  int number = 0;
  for (int row = 0; row < grid.height(); ++row) {
    for (int col = 0; col < grid.width(); ++col) {
      const bool is_wall = !maze.grid->is_open({row, col});
      if (!is_wall || (number >= first && number < first + count)) grid.open({row, col});
      number += is_wall ? 1 : 0;
    }
  }
  return priced_like(*maze.grid, std::identity(), std::move(grid), maze.start, maze.goal);
}

struct Part {
  int (*count_in)(const Grid&);
  std::optional<Instance> (*without)(const Instance&, int first, int count);
};

constexpr std::array<Part, 3> parts{
    {{[](const Grid& grid) { return grid.height(); }, without_rows},
     {[](const Grid& grid) { return grid.width(); }, without_columns},
     {[](const Grid& grid) { return static_cast<int>(grid.size().cells() - grid.open_count()); },
      without_walls}}};

/// Returns whether any went.
bool drop(const Part& part, int stretch, Instance& maze,
          const std::function<bool(const Instance&)>& keeps) {
  bool has_shrunk = false;
  for (int first = 0; first < part.count_in(*maze.grid);) {
    const auto smaller = part.without(maze, first, stretch);
    if (smaller && keeps(*smaller)) {
      maze = *smaller;
      has_shrunk = true;
    } else {
      first += stretch;
    }
  }
  return has_shrunk;
}

}  // namespace

void shrink(Instance maze, const std::function<bool(const Instance&)>& keeps) {
  for (const Part& part : parts) {
    for (auto stretch = std::bit_floor<unsigned>(part.count_in(*maze.grid) / 2); stretch > 1;
         stretch /= 2)
      drop(part, static_cast<int>(stretch), maze, keeps);
  }
  for (bool has_shrunk = true; has_shrunk;) {
    has_shrunk = false;
    for (const Part& part : parts) has_shrunk = drop(part, 1, maze, keeps) || has_shrunk;
  }
}

}  // namespace mazemark
