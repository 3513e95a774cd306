#pragma once

#include <optional>
#include <string>

#include "mazemark/cost.hpp"
#include "mazemark/instance.hpp"
#include "mazemark/solution.hpp"

namespace mazemark {

struct Verdict {
  Status status = Status::invalid;
  /// Set for `found` alone.
  std::optional<Cost> cost{};
  std::string reason{};
};

/// Judges a claim against the grid and the true lowest cost (empty when the goal is cut off).
/// It shares no code with any solver.
Verdict check(const Instance& instance, const Solution& solution, std::optional<Cost> optimal,
              bool must_be_optimal);

}  // namespace mazemark
