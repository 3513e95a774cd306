#pragma once

#include <optional>
#include <set>
#include <vector>

#include "mazemark/solver.hpp"

namespace mazemark {

/// The solvers of a run, and their budget.
struct Lineup {
  std::vector<Choice<SolverKind>> solvers{};
  /// If this is set, it replaces each solver's own budget.
  std::optional<std::uint64_t> max_expanded{};

  /// Throws InputError if a solver has no meaning under these rules, or on this ground.
  void require_support(Rules rules, Ground ground = Ground::flat) const;
  void require_support(const std::set<Rules>& all, Ground ground = Ground::flat) const;
};

}  // namespace mazemark
