#include "mazemark/referee.hpp"

#include <chrono>

#include "mazemark/optimal.hpp"
#include "mazemark/shortest.hpp"
#include "preparations.hpp"

namespace mazemark {

Referee::Referee(const Lineup& lineup) : Referee(lineup, std::make_shared<Preparations>()) {}

Referee::Referee(const Lineup& lineup, std::shared_ptr<Preparations> preparations)
    : lineup_(lineup), preparations_(std::move(preparations)), reference_(optimal_cost) {
  for (const auto& solver : lineup.solvers) {
    solves_.push_back(solver.make());
    if (solver.kind.uses_wave_kernel) reference_ = lowest_cost;
  }
}

void Referee::attempt(std::size_t solver, const Instance& instance, const Judging& judging,
                      Result& result) {
  using Clock = std::chrono::steady_clock;
  const Choice<SolverKind>& choice = lineup_.solvers[solver];
  Preparation preparation;
  if (choice.kind.prepare) {
    preparation =
        judging.shares_grid ? preparations_->get(choice, instance) : prepare(choice, instance);
    result.preparation = preparation.cost;
  }
  const SearchContext context{scratch_,
                              lineup_.max_expanded.value_or(choice.kind.default_max_expanded),
                              judging.traces.empty() ? nullptr : judging.traces[solver],
                              preparation.prepared.get(), judging.stop};
  const auto began = Clock::now();
  result.solution = solves_[solver](instance, context);
  result.time_ns = std::chrono::nanoseconds(Clock::now() - began).count();
  if (!judging.shares_grid) result.time_ns += preparation.cost.time_ns;
}

Results Referee::judge(const Instance& instance, const Judging& judging) {
  if (!judging.traces.empty() && judging.traces.size() != solves_.size())
    throw InputError("there are {} traces for {} solvers", judging.traces.size(), solves_.size());
  lineup_.require_support(instance.moves);
  Results results{std::nullopt, std::vector<Result>(solves_.size())};
  if (!solves_.empty()) scratch_.reserve(instance.grid->size());
  for (std::size_t place = 0; place < solves_.size(); ++place) {
    const std::size_t solver = (judging.turn + place) % solves_.size();
    Result& result = results.by_solver[solver];
    try {
      attempt(solver, instance, judging, result);
    } catch (const std::bad_alloc&) {
      throw;
    } catch (const WorkError&) {
      throw;
    } catch (const Stopped&) {
      throw;
    } catch (const std::exception& error) {
      result.solution = {.status = Status::crashed,
                         .reason = fmt::format("it threw: {}", error.what()),
                         .fault = Fault::exception};
    }
  }

  std::optional<Cost> best;
  for (Result& result : results.by_solver) {
    result.verdict = check_legality(instance, result.solution);
    const auto cost = result.verdict.cost;
    if (cost && (!best || cost->weight() < best->weight())) best = cost;
  }
  // The reference search runs last, so that it does not teach the branch predictor the maze.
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
