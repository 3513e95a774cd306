#include "steps.hpp"

namespace mazemark {
namespace {

bool touches_open_cell(const Grid& grid, Cell cell) {
  return grid.is_open(cell + steps[right]) || grid.is_open(cell + steps[down]) ||
         grid.is_open(cell + steps[left]) || grid.is_open(cell + steps[up]);
}

}  // namespace

void thin_walls(Grid& grid, double density, Random& random) {
  const Size size = grid.size();
  const std::uint64_t wanted = walls_at(density, size);
  if (wanted <= border_cells(size)) {
    for (int row = 1; row < size.height - 1; ++row) {
      for (int col = 1; col < size.width - 1; ++col) grid.open({row, col});
    }
    return;
  }
  for (std::uint64_t walls = size.cells() - grid.open_count(); walls > wanted;) {
    const int row = 1 + static_cast<int>(random.below(size.height - 2));
    const int col = 1 + static_cast<int>(random.below(size.width - 2));
    if (grid.is_open({row, col}) || !touches_open_cell(grid, {row, col})) continue;
    grid.open({row, col});
    --walls;
  }
}

}  // namespace mazemark
