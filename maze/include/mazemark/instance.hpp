#pragma once

#include <memory>

#include "mazemark/grid.hpp"

namespace mazemark {

/// One question for a solver. Start and goal are open cells; many queries can share a grid.
struct Instance {
  std::shared_ptr<const Grid> grid;
  Cell start;
  Cell goal;
  Moves moves = Moves::four;
};

}  // namespace mazemark
