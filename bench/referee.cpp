#include "mazemark/referee.hpp"

#include <chrono>

#include "mazemark/optimal.hpp"
#include "mazemark/shortest.hpp"

namespace mazemark {

Referee::Referee(const Lineup& lineup) : lineup_(lineup), reference_(optimal_cost) {
  for (const auto& solver : lineup.solvers) {
    solves_.push_back(solver.make());
    if (solver.kind.name == "wavefront") reference_ = lowest_cost;  // it must not judge itself
  }
}

Solution Referee::attempt(std::size_t solver, const Instance& instance, std::vector<Cell>* trace) {
  const std::uint64_t budget =
      lineup_.max_expanded.value_or(lineup_.solvers[solver].kind.default_max_expanded);
  try {
    return solves_[solver](instance, {scratch_, budget, trace});
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    return {.status = Status::crashed, .reason = fmt::format("it threw: {}", error.what())};
  }
}

Results Referee::judge(const Instance& instance, std::uint64_t turn) {
  using Clock = std::chrono::steady_clock;
  Results results{std::nullopt, std::vector<Result>(solves_.size())};
  scratch_.prepare(instance.grid->size());
  for (std::size_t place = 0; place < solves_.size(); ++place) {
    const std::size_t solver = (turn + place) % solves_.size();
    Result& result = results.by_solver[solver];
    const auto began = Clock::now();
    result.solution = attempt(solver, instance, lineup_.is_traced ? &result.trace : nullptr);
    result.time_ns = std::chrono::nanoseconds(Clock::now() - began).count();
  }

  std::optional<Cost> best;
  for (Result& result : results.by_solver) {
    result.verdict = check_legality(instance, result.solution);
    const auto cost = result.verdict.cost;
    if (cost && (!best || cost->weight() < best->weight())) best = cost;
  }
  // Last, so that it does not teach the branch predictor the maze.
  results.optimal = reference_(instance, best);
  for (std::size_t solver = 0; solver < solves_.size(); ++solver) {
    Result& result = results.by_solver[solver];
    const Promise promise = lineup_.solvers[solver].kind.promise(instance.moves);
    result.verdict = check_against(results.optimal, std::move(result.verdict), instance.moves,
                                   promise == Promise::lowest_cost);
  }
  return results;
}

}  // namespace mazemark
