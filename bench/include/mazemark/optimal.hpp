#pragma once

#include <optional>

#include "mazemark/cost.hpp"
#include "mazemark/instance.hpp"

namespace mazemark {

/// What `lowest_cost` gives, by wavefront where that is the quicker.
std::optional<Cost> optimal_cost(const Instance& instance, std::optional<Cost> known = {});

}  // namespace mazemark
