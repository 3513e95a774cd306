#pragma once

#include <optional>

#include "mazemark/cost.hpp"
#include "mazemark/instance.hpp"

namespace mazemark {

/// The `wavefront` solver without its path: the fewest straight moves, if the goal can be reached.
std::optional<Cost> wavefront_cost(const Instance& maze);

}  // namespace mazemark
