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
void find_ceilings(const Instance& maze, int row, const ThreeRows& rows, double slack,
                   double* __restrict ceilings) {
  const Terrain& terrain = *maze.grid->terrain();
  const std::ptrdiff_t stride = terrain.stride();
  const double* const ground = &terrain.at({row, 0});
  const Rules rules = specialised_rules<Count, PaysOnEntering>(maze.moves);
  const int width = maze.grid->width();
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

}  // namespace

bool proves_lowest(const Instance& maze, Cost cost, const Grid::RowFiller& potentials) {
  const Terrain& terrain = *maze.grid->terrain();
  const auto [width, height] = maze.grid->size();
  // The two uses of this stay within what the checker allows for rounding.
  const double slack = can_sums_drift(maze) ? 1 + 4e-10 : 1;
  const auto find = for_rules(
      maze.moves, []<unsigned Count, bool Enters> { return find_ceilings<Count, Enters>; });

  // A wall's potential is infinite, so no move from it or to it can break the rule.
  const std::size_t padded = width + 2;
  std::vector<double> memory(4 * padded, Terrain::wall);
  ThreeRows rows{&memory[1], &memory[padded + 1], &memory[2 * padded + 1]};
  double* const ceilings = &memory[3 * padded];
  const auto take_in = [&, count = width](int row) {
    std::ranges::rotate(rows, rows.begin() + 1);
    const double* const ground = &terrain.at({row, 0});
    if (row < maze.grid->height()) potentials(row, std::span(rows[2], count));
    for (int col = 0; col < count; ++col)
      rows[2][col] = ground[col] < Terrain::wall ? rows[2][col] : ground[col];
  };

  double at_start = 0;
  double at_goal = 0;
  take_in(0);
  for (int row = 0; row < height; ++row) {
    take_in(row + 1);
    find(maze, row, rows, slack, ceilings);
    if (!std::equal(ceilings, ceilings + width, rows[1], std::greater_equal())) return false;
    if (row == maze.start.row) at_start = rows[1][maze.start.col];
    if (row == maze.goal.row) at_goal = rows[1][maze.goal.col];
  }
  return at_start == 0 && at_goal * slack >= cost.value() && at_goal < Terrain::wall;
}

}  // namespace mazemark
