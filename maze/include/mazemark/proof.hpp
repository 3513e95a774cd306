#pragma once

#include "mazemark/instance.hpp"

namespace mazemark {

/// Checks a proof that no path over the maze's terrain is cheaper than `cost`, in one pass over the
/// cells. The proof gives each cell a potential, and the start 0. If no move raises the potential
/// by more than the move costs, then every path costs at least the goal's potential.
bool proves_lowest(const Instance& maze, Cost cost, const Grid::RowFiller& potentials);

}  // namespace mazemark
