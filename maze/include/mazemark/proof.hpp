#pragma once

#include "mazemark/instance.hpp"

namespace mazemark {

/// Writes a number for `first` and for each of some cells to its right.
using Potentials = std::function<void(Cell first, std::span<double> potentials)>;

/// Checks a proof that no path over the maze's terrain is cheaper than `cost`, in one pass over the
/// cells that such a path could reach. The proof gives each cell a potential, and the start 0. If
/// no move raises the potential by more than it costs, every path costs at least the goal's
/// potential.
bool proves_lowest(const Instance& maze, Cost cost, const Potentials& potentials);

}  // namespace mazemark
