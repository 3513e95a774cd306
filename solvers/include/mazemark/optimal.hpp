#pragma once

#include <optional>

#include "mazemark/cost.hpp"
#include "mazemark/instance.hpp"

namespace mazemark {

/// Gives what `lowest_cost` gives, by the wavefront kernel where that is the quicker.
std::optional<Cost> optimal_cost(const Instance& instance, std::optional<Cost> known = {});

}  // namespace mazemark
