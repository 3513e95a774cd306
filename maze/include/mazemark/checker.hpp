// Judges what a solver claims. It shares no code with any solver.
#pragma once

#include <optional>
#include <string>

#include "mazemark/cost.hpp"
#include "mazemark/instance.hpp"
#include "mazemark/solution.hpp"

namespace mazemark {

struct Verdict {
  Status status = Status::invalid;
  /// Only a `found` verdict has a cost.
  std::optional<Cost> cost{};
  Fault fault = Fault::none;
  /// An illegal path first goes wrong at the cell with this index.
  std::optional<std::size_t> step{};
  /// The fault is also told in a sentence.
  std::string reason{};
};

/// Walks a claimed path over the grid, and over every cell between its waypoints.
Verdict check_legality(const Instance& instance, const Solution& solution);

/// Holds that verdict to the true lowest cost, which is empty when the goal is cut off.
Verdict check_against(std::optional<Cost> optimal, Verdict verdict, Moves moves,
                      bool must_be_optimal);

/// As `check_against`, for a path that may cost up to `bound` times the lowest.
Verdict check_bound(std::optional<Cost> optimal, Verdict verdict, Moves moves, double bound);

/// Adds the cells between the waypoints of a legal path that has this cost.
void fill_in(Path& path, Cost cost);

inline Verdict check(const Instance& instance, const Solution& solution,
                     std::optional<Cost> optimal, bool must_be_optimal) {
  return check_against(optimal, check_legality(instance, solution), instance.moves,
                       must_be_optimal);
}

}  // namespace mazemark
