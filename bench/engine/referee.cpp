#include "mazemark/referee.hpp"

#include <chrono>

#include "mazemark/optimal.hpp"
#include "mazemark/proof.hpp"
#include "mazemark/shortest.hpp"
#include "preparations.hpp"

namespace mazemark {

Referee::Referee(const Lineup& lineup) : Referee(lineup, std::make_shared<Preparations>()) {}

Referee::Referee(const Lineup& lineup, std::shared_ptr<Preparations> preparations)
    : lineup_(lineup), preparations_(std::move(preparations)), reference_(optimal_cost) {
  for (const auto& solver : lineup.solvers) {
    solves_.push_back(solver.make());
    prepares_.push_back(prepares(solver));
    if (solver.kind.uses_wave_kernel) reference_ = lowest_cost;
  }
}

void Referee::adopt(const Instance& maze) {
  const std::pair kind(maze.moves, maze.grid->ground());
  if (kind == kind_of_maze_) return;
  lineup_.require_support(kind.first, kind.second);
  bounds_.clear();
  for (const auto& solver : lineup_.solvers)
    bounds_.push_back(bound_of(solver, kind.first, kind.second));
  kind_of_maze_ = kind;
}

void Referee::attempt(std::size_t solver, std::span<const Instance> queue,
                      const JudgeOptions& options, Result& result) {
  const Instance& instance = queue.front();
  const Choice<SolverKind>& choice = lineup_.solvers[solver];
  Preparation preparation;
  if (prepares_[solver]) {
    preparation =
        options.shares_grid ? preparations_->get(choice, instance) : prepare(choice, instance);
    result.preparation = preparation.cost;
    if (options.shares_grid && preparation.prepared) preparation.prepared->reserve(scratch_);
  }
  if (options.shares_grid && !choice.kind.uses_wave_kernel) scratch_.keep_marks_of(instance.grid);
  const SearchContext context{scratch_,
                              lineup_.max_expanded.value_or(choice.kind.default_max_expanded),
                              options.traces.empty() ? nullptr : options.traces[solver],
                              preparation.prepared.get(),
                              options.stop,
                              queue};
  const auto began = std::chrono::steady_clock::now();
  result.solution = solves_[solver](instance, context);
  const std::chrono::nanoseconds time = std::chrono::steady_clock::now() - began;
  result.time_ns = result.solution.own_time_ns.value_or(time.count());
  if (!options.shares_grid) result.time_ns += preparation.cost.time_ns;
  // The solver's own block is freed, so that the next search is not charged for new pages.
  if (queue.size() > 1) result.solution.path = Path(result.solution.path);
}

void Referee::attempt_safely(std::size_t solver, std::span<const Instance> queue,
                             const JudgeOptions& options, Result& result) {
  try {
    attempt(solver, queue, options, result);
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

void Referee::take_proof(const Instance& instance, std::size_t solver, Results& results) {
  const Potentials proof = std::exchange(scratch_.proof, nullptr);
  if (results.optimal || bounds_[solver] != 1 || instance.grid->terrain() == nullptr) return;
  const auto cost = check_legality(instance, results.by_solver[solver].solution).cost;
  if (cost && proves_lowest(instance, *cost, proof)) results.optimal = cost;
}

void Referee::check(const Instance& instance, Results& results) const {
  std::optional<Cost> best;
  for (Result& result : results.by_solver) {
    result.verdict = check_legality(instance, result.solution);
    const auto cost = result.verdict.cost;
    if (result.verdict.cells > result.solution.path.size()) fill_in(result.solution.path);
    if (cost && (!best || cost < best)) best = cost;
  }
  // A legal path that is as short as on an empty, flat grid is its own proof.
  const bool is_proved = instance.grid->terrain() == nullptr &&
                         best == Cost(open_length(instance.start, instance.goal, instance.moves));
  if (!results.optimal) results.optimal = is_proved ? best : reference_(instance, best);
  for (std::size_t solver = 0; solver < solves_.size(); ++solver) {
    Verdict& verdict = results.by_solver[solver].verdict;
    verdict = check_bound(results.optimal, std::move(verdict), instance, bounds_[solver]);
  }
}

void Referee::judge(std::span<const Instance> queries, const JudgeOptions& options,
                    std::span<Results> all) {
  if (!options.traces.empty() && options.traces.size() != solves_.size())
    throw InputError("there are {} traces for {} solvers", options.traces.size(), solves_.size());
  const auto heed_stop = [&] {
    if (queries.size() > 1 && options.stop.stop_requested()) throw Stopped();
  };
  adopt(queries.front());
  for (Results& results : all) {
    results.optimal.reset();
    results.by_solver.resize(solves_.size());
  }
  if (!solves_.empty()) scratch_.reserve(queries.front().grid->size());
  for (std::size_t place = 0; place < solves_.size(); ++place) {
    const std::size_t solver = (options.turn + place) % solves_.size();
    for (std::size_t i = 0; i < queries.size(); ++i) {
      heed_stop();
      attempt_safely(solver, queries.subspan(i), options, all[i].by_solver[solver]);
      if (scratch_.proof) take_proof(queries[i], solver, all[i]);
    }
  }
  // The reference search runs last, so that it neither empties the caches between timed queries nor
  // teaches the branch predictor the maze.
  for (std::size_t i = 0; i < queries.size(); ++i) {
    heed_stop();
    check(queries[i], all[i]);
  }
}

Results Referee::judge(const Instance& instance, const JudgeOptions& options) {
  Results results;
  judge({&instance, 1}, options, {&results, 1});
  return results;
}

}  // namespace mazemark
