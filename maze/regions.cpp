#include "mazemark/regions.hpp"

#include "flood.hpp"

namespace mazemark {

Grid largest_region(const Grid& grid) {
  StraightFlood survey(grid);
  Cell best_origin;
  std::uint64_t best_size = 0;
  for (int row = 0; row < grid.height(); ++row) {
    for (int col = 0; col < grid.width(); ++col) {
      if (!survey.is_unreached({row, col})) continue;
      std::uint64_t size = 0;
      survey.spread({row, col}, [&](Cell, Cost) {
        ++size;
        return true;
      });
      if (size > best_size) {
        best_size = size;
        best_origin = {row, col};
      }
    }
  }

  Grid region(grid.size());
  if (best_size == 0) return region;
  StraightFlood(grid).spread(best_origin, [&](Cell cell, Cost) {
    region.open(cell);
    return true;
  });
  return region;
}

Cell farthest_from(const Grid& grid, Cell origin) {
  Cell last = origin;
  StraightFlood(grid).spread(origin, [&](Cell cell, Cost) {
    last = cell;
    return true;
  });
  return last;
}

}  // namespace mazemark
