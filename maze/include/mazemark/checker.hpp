// Judges the paths that solvers, students and models claim. It shares no code with any solver.
#pragma once

#include <optional>
#include <string>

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
  /// A legal path has this many cells, those between its waypoints included.
  std::size_t cells = 0;
};

/// Walks a claimed path over the grid, and over every cell between its waypoints.
Verdict check_legality(const Instance& instance, const Solution& solution);

/// A walk must list every cell. An empty one says that there is no path.
Verdict check_walk(const Instance& instance, const Path& walk);

/// Holds a verdict to the lowest cost, which is empty when the goal is cut off. The path may cost
/// up to `bound` times as much. A cost that differs from the lowest only by rounding becomes it.
Verdict check_bound(std::optional<Cost> optimal, Verdict verdict, const Instance& maze,
                    double bound);

/// Adds the cells between the waypoints of a legal path.
void fill_in(Path& path);

inline Verdict check(const Instance& instance, const Solution& solution,
                     std::optional<Cost> optimal, bool must_be_optimal) {
  return check_bound(optimal, check_legality(instance, solution), instance,
                     must_be_optimal ? 1 : no_bound);
}

}  // namespace mazemark
