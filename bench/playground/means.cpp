#include "means.hpp"

#include <boost/math/distributions/students_t.hpp>
#include <numeric>

namespace mazemark::playground {
namespace {

/// WebAssembly has long doubles only in slow and bulky software.
using InDoubles = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
using StudentsT = boost::math::students_t_distribution<double, InDoubles>;

Json estimate_of(const std::vector<double>& values) {
  Json estimate{{"mean", nullptr}, {"margin", nullptr}};
  if (values.empty()) return estimate;
  const auto count = static_cast<double>(values.size());
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
  estimate["mean"] = mean;
  if (values.size() == 1) return estimate;
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  const double t = quantile(StudentsT(count - 1), 0.975);
  estimate["margin"] = t * std::sqrt(squares / (count - 1) / count);
  return estimate;
}

}  // namespace

Means::Means(const Lineup& lineup) {
  for (const auto& solver : lineup.solvers) entrants_.push_back({solver.label()});
}

void Means::add(const Outcome& outcome) {
  if (!checksums_.insert(checksum_of(outcome.maze.instance)).second) return;
  wall_fractions_ += outcome.maze.instance.grid->wall_fraction();
  if (outcome.results.optimal) ++solvable_;
  for (std::size_t i = 0; i < entrants_.size(); ++i) {
    const auto& [solution, verdict, time_ns, preparation] = outcome.results.by_solver[i];
    entrants_[i].has_failed |= is_failure(verdict.status);
    if (!outcome.results.optimal) continue;
    std::optional<Find>& find = entrants_[i].finds.emplace_back();
    if (verdict.status == Status::found)
      find = {verdict.cost->value(), static_cast<double>(solution.counts.visited.value())};
  }
}

bool Means::is_apart(const Entrant& entrant) const {
  const std::size_t solved =
      std::ranges::count_if(entrant.finds, [](const auto& find) { return find.has_value(); });
  return entrant.has_failed || 2 * solved < solvable_;
}

Json Means::as_json() const {
  std::vector<bool> is_shared(solvable_, true);
  for (const Entrant& entrant : entrants_) {
    if (is_apart(entrant)) continue;
    for (std::size_t maze = 0; maze < solvable_; ++maze)
      is_shared[maze] = is_shared[maze] && entrant.finds[maze];
  }
  Json json{{"mazes", checksums_.size()},
            {"solvable", solvable_},
            {"wallFraction", wall_fractions_ / static_cast<double>(checksums_.size())}};
  for (const Entrant& entrant : entrants_) {
    const bool stands_apart = is_apart(entrant);
    std::vector<double> lengths;
    std::vector<double> visits;
    for (std::size_t maze = 0; maze < solvable_; ++maze) {
      if (!entrant.finds[maze] || !(stands_apart || is_shared[maze])) continue;
      lengths.push_back(entrant.finds[maze]->length);
      visits.push_back(entrant.finds[maze]->visited);
    }
    json["solvers"].push_back({{"label", entrant.label},
                               {"isApart", stands_apart},
                               {"compared", lengths.size()},
                               {"length", estimate_of(lengths)},
                               {"visited", estimate_of(visits)}});
  }
  return json;
}

}  // namespace mazemark::playground
