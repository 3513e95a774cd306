// The judge's own rule for corners.
#pragma once

#include "mazemark/grid.hpp"
#include "mazemark/rules.hpp"

namespace mazemark {

/// Whether a step cuts no corner that the rules forbid. `is_open(offset)` tells of the cell that
/// lies so far from where the step begins.
template <class IsOpen>
bool clears_corners(Rules rules, Cell step, IsOpen is_open) {
  const int needed = rules.open_sides_needed();
  if (step.row == 0 || step.col == 0 || needed == 0) return true;
  if (is_open(Cell{step.row, 0})) return needed < 2 || is_open(Cell{0, step.col});
  return needed == 1 && is_open(Cell{0, step.col});
}

inline bool clears_corners(Rules rules, const Grid& grid, Cell from, Cell step) {
  return clears_corners(rules, step, [&](Cell offset) { return grid.is_open(from + offset); });
}

}  // namespace mazemark
