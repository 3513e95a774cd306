// A cellular automaton (after Johnson, Yannakakis and Togelius, 2010). From noise, each round
// turns the cells with the most walls in their 3×3 block to wall. The usual rule fixes that count
// at five, and the density drifts; here it is set anew each round, so that the density holds.
#include "steps/steps.hpp"

namespace mazemark::generators {
namespace {

constexpr double native_density = 0.42;
constexpr int rounds = 5;

/// Shows `visit(cell, walls)` the walls in each cell's 3×3 block. Outside counts as wall.
template <class Visitor>
void survey(const Grid& grid, Visitor visit) {
  for (int row = 0; row < grid.height(); ++row) {
    const auto walls_in_column = [&](int col) {
      int walls = 0;
      for (int near = row - 1; near <= row + 1; ++near) walls += grid.is_open({near, col}) ? 0 : 1;
      return walls;
    };
    int behind = 3;
    int here = walls_in_column(0);
    for (int col = 0; col < grid.width(); ++col) {
      const int ahead = walls_in_column(col + 1);
      visit(Cell{row, col}, behind + here + ahead);
      behind = std::exchange(here, ahead);
    }
  }
}

Grid smoothed(const Grid& grid, std::uint64_t open_cells, Random& random) {
  std::array<std::uint32_t, 10> cells_with{};
  survey(grid, [&](Cell, int walls) { ++cells_with[walls]; });
  int threshold = 0;
  for (; open_cells > cells_with[threshold]; ++threshold) open_cells -= cells_with[threshold];

  // Of the cells right on the threshold, a random `open_cells` open.
  std::uint32_t tied = cells_with[threshold];
  Grid next(grid.size());
  survey(grid, [&](Cell cell, int walls) {
    if (walls < threshold) next.open(cell);
    if (walls != threshold || random.below(tied--) >= open_cells) return;
    next.open(cell);
    --open_cells;
  });
  return next;
}

Grid grow(Size size, Density density, Random& random) {
  const double share = density.value_or(native_density);
  Grid grid = scatter_walls(size, share, random);
  for (int round = 0; round < rounds; ++round)
    grid = smoothed(grid, size.cells() - walls_at(share, size), random);
  return grid;
}

}  // namespace

GeneratorKind cave() {
  return {.name = "cave",
          .summary = "noise smoothed by a cellular automaton into caves (native density: 0.42)",
          .layout = Layout::caves,
          .native_density = native_density,
          .nanoseconds_a_cell = 60,
          .make = [](const Arguments&) { return grow; }};
}

}  // namespace mazemark::generators
