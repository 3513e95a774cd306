// Many queries on one map, which is prepared once.
#pragma once

#include <atomic>
#include <mutex>

#include "mazemark/checker.hpp"
#include "mazemark/solver.hpp"

namespace mazemark {

/// Names the built-in solver that finds the lowest cost soonest once this map is prepared.
std::string_view default_planner(const Grid& grid, Rules moves);

/// Any number of threads may ask it at once.
class Planner {
 public:
  struct Answer {
    /// Its path may be waypoints.
    Solution solution;
    /// The path is checked for being legal. No reference search is run to prove it the cheapest.
    Verdict verdict;
  };

  /// Prepares the map. Throws InputError if the solver does not take these rules or this ground.
  Planner(std::shared_ptr<const Grid> grid, Rules moves, Choice<SolverKind> solver);

  [[nodiscard]] const Choice<SolverKind>& solver() const { return solver_; }
  /// Throws InputError for an end that is on a wall or outside.
  [[nodiscard]] Instance query(Cell start, Cell goal) const;
  /// The query must be this planner's own. Throws InputError if the grid has been edited since it
  /// was prepared.
  [[nodiscard]] Answer solve(const Instance& query) const;

 private:
  /// One query at a time uses these.
  struct Tools {
    Solve solve;
    Scratch scratch{};
  };
  [[nodiscard]] std::unique_ptr<Tools> borrow() const;
  void require_same_grid() const;

  /// The caller may still edit this one, so the searches use a copy.
  std::shared_ptr<const Grid> given_;
  mutable std::atomic<std::uint32_t> edits_seen_;
  std::shared_ptr<const Grid> grid_;
  Rules moves_;
  Choice<SolverKind> solver_;
  std::shared_ptr<const Prepared> prepared_;
  mutable std::mutex mutex_;
  mutable std::vector<std::unique_ptr<Tools>> idle_;
};

}  // namespace mazemark
