#include "mazemark/instance.hpp"

#include "judge/step_cost.hpp"
#include "mazemark/errors.hpp"

namespace mazemark {

std::string to_string(Cost cost, const Instance& maze) {
  if (maze.has_whole_costs()) return std::to_string(static_cast<std::uint64_t>(cost.value()));
  if (maze.grid->terrain() == nullptr) return fmt::format("{:.8f}", cost.value());
  return can_sums_drift(maze) ? fmt::format("{:.10g}", cost.value())
                              : fmt::format("{}", cost.value());
}

void require_open_endpoint(const Grid& grid, Cell cell, std::string_view role) {
  if (grid.is_open(cell)) return;
  if (grid.contains(cell)) throw InputError("the {} {} is on a wall", role, to_string(cell));
  throw InputError("the {} {} is outside the maze, which has {} rows and {} columns", role,
                   to_string(cell), grid.height(), grid.width());
}

void require_open_endpoints(const Instance& instance) {
  require_open_endpoint(*instance.grid, instance.start, "start");
  require_open_endpoint(*instance.grid, instance.goal, "goal");
}

}  // namespace mazemark
