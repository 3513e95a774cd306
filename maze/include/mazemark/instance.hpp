#pragma once

#include <memory>
#include <string_view>

#include "mazemark/grid.hpp"
#include "mazemark/rules.hpp"

namespace mazemark {

/// One question for a solver. Start and goal are open cells; many queries can share a grid.
struct Instance {
  std::shared_ptr<const Grid> grid;
  Cell start;
  Cell goal;
  Rules moves{};

  [[nodiscard]] bool has_unit_costs() const { return moves.has_unit_costs(grid->ground()); }
  [[nodiscard]] bool has_whole_costs() const { return moves.has_whole_costs(grid->ground()); }
};

/// It is a whole number where the maze has only such costs. Otherwise it has eight decimals on flat
/// ground, and on terrain it is exact or has ten digits.
std::string to_string(Cost cost, const Instance& maze);

/// Throws InputError unless the cell is open. `role` is "start" or "goal".
void require_open_endpoint(const Grid& grid, Cell cell, std::string_view role);
void require_open_endpoints(const Instance& instance);

}  // namespace mazemark
