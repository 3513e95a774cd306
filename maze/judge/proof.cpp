#include "mazemark/proof.hpp"

#include <algorithm>

#include "corners.hpp"
#include "step_cost.hpp"

namespace mazemark {
namespace {

/// The potentials of a row and of those above and below it. Each has a rim.
using ThreeRows = std::array<double*, 3>;

/// Gives each cell of a row the least potential that a neighbour and its move allow it.
template <unsigned Count, bool PaysOnEntering>
void find_ceilings(const Instance& maze, Cell first, int width, const ThreeRows& rows, double slack,
                   double* __restrict ceilings) {
  const Terrain& terrain = *maze.grid->terrain();
  const std::ptrdiff_t stride = terrain.stride();
  const double* const ground = &terrain.at(first);
  const Rules rules = specialised_rules<Count, PaysOnEntering>(maze.moves);
  const auto ceiling_at = [&](int col, bool minds_corners) {
    const auto is_open = [&](Cell at) {
      return ground[col + at.row * stride + at.col] < Terrain::wall;
    };
    double ceiling = Terrain::wall;
#pragma GCC unroll 8
    for (Direction move = 0; move < Count; ++move) {
      const Cell from = steps[move];
      if (minds_corners && !clears_corners(rules, from, is_open)) continue;
      const double step =
          step_cost(rules, ground + col + from.row * stride + from.col, stride, opposite(move));
      ceiling = std::min(ceiling, rows[1 + from.row][col + from.col] + step * slack);
    }
    return ceiling;
  };
  // With no branch in it, this first loop takes several cells at once.
  const bool minds_corners = Count == 8 && rules.cut != Rules::Cut::always;
  for (int col = 0; col < width && !minds_corners; ++col) ceilings[col] = ceiling_at(col, false);
  for (int col = 0; col < width && minds_corners; ++col) ceilings[col] = ceiling_at(col, true);
}

/// Gives the top left and the bottom right of the cells that a path of this cost could reach.
std::pair<Cell, Cell> box_within_reach(const Instance& maze, Cost cost) {
  const auto [top, bottom] = std::minmax(maze.start.row, maze.goal.row);
  const auto [first, last] = std::minmax(maze.start.col, maze.goal.col);
  const double moves = std::min<double>(cost.value() / maze.grid->terrain()->least(), max_cells);
  // A path that strays must come back. With four moves it must also cover the other axis.
  const auto margin = [&](int along, int across) {
    const int needed = along + (maze.moves.neighbours == Moves::four ? across : 0);
    return std::max(0, static_cast<int>(moves) - needed) / 2 + 1;
  };
  const int rows = margin(bottom - top, last - first);
  const int cols = margin(last - first, bottom - top);
  return {{std::max(top - rows, 0), std::max(first - cols, 0)},
          {std::min(bottom + rows, maze.grid->height() - 1),
           std::min(last + cols, maze.grid->width() - 1)}};
}

}  // namespace

bool proves_lowest(const Instance& maze, Cost cost, const Potentials& potentials) {
  const Terrain& terrain = *maze.grid->terrain();
  const std::pair<Cell, Cell> box = box_within_reach(maze, cost);
  const int first = box.first.col;
  const int width = box.second.col + 1 - first;
  // The two uses of this stay within what the checker allows for rounding.
  const double slack = can_sums_drift(maze) ? 1 + 4e-10 : 1;
  const auto find = for_rules(
      maze.moves, []<unsigned Count, bool Enters> { return find_ceilings<Count, Enters>; });

  // A wall's potential is infinite, so no move from it or to it can break the rule.
  const std::size_t padded = width + 2;
  std::vector<double> memory(4 * padded, Terrain::wall);
  ThreeRows rows{&memory[1], &memory[padded + 1], &memory[2 * padded + 1]};
  double* const ceilings = &memory[3 * padded];
  const auto take_in = [&](int row) {
    std::ranges::rotate(rows, rows.begin() + 1);
    const std::span<double> own(rows[2], width);
    if (row > box.second.row) {
      std::ranges::fill(own, Terrain::wall);
      return;
    }
    potentials({row, first}, own);
    const double* const ground = &terrain.at({row, first});
    for (std::size_t col = 0; col < own.size(); ++col)
      own[col] = ground[col] < Terrain::wall ? own[col] : ground[col];
  };

  double at_start = 0;
  double at_goal = 0;
  take_in(box.first.row);
  for (int row = box.first.row; row <= box.second.row; ++row) {
    take_in(row + 1);
    find(maze, {row, first}, width, rows, slack, ceilings);
    if (!std::equal(ceilings, ceilings + width, rows[1], std::greater_equal())) return false;
    if (row == maze.start.row) at_start = rows[1][maze.start.col - first];
    if (row == maze.goal.row) at_goal = rows[1][maze.goal.col - first];
  }
  return at_start == 0 && at_goal * slack >= cost.value() && at_goal < Terrain::wall;
}

}  // namespace mazemark
