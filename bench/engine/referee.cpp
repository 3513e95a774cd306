#include "mazemark/referee.hpp"

#include <chrono>
#include <numeric>

#include "mazemark/optimal.hpp"
#include "mazemark/proof.hpp"
#include "mazemark/random.hpp"
#include "mazemark/shortest.hpp"
#include "preparations.hpp"

namespace mazemark {
namespace {

/// In each round of turns, every solver has every place once. The rounds are shuffled, so that no
/// solver always follows the same one.
void arrange(std::span<std::size_t> solvers, std::uint64_t turn) {
  if (solvers.empty()) return;
  std::iota(solvers.begin(), solvers.end(), 0);
  if (solvers.size() > 2 && turn >= solvers.size()) {
    Random random(turn / solvers.size());
    for (std::uint32_t rest = solvers.size(); rest > 1; --rest)
      std::swap(solvers[rest - 1], solvers[random.below(rest)]);
  }
  std::ranges::rotate(solvers,
                      solvers.begin() + static_cast<std::ptrdiff_t>(turn % solvers.size()));
}

void heed_stop(std::span<const Instance> queries, const JudgeOptions& options) {
  if (queries.size() > 1 && options.stop.stop_requested()) throw Stopped();
}

}  // namespace

Referee::Referee(const Lineup& lineup) : Referee(lineup, std::make_shared<Preparations>()) {}

Referee::Referee(const Lineup& lineup, std::shared_ptr<Preparations> preparations)
    : lineup_(lineup),
      preparations_(std::move(preparations)),
      reference_(optimal_cost),
      order_(lineup.solvers.size()) {
  for (const auto& solver : lineup.solvers) {
    solves_.push_back(solver.make());
    prepares_.push_back(prepares(solver));
    if (solver.kind.uses_wave_kernel) reference_ = lowest_cost;
  }
}

void Referee::keep_latest_preparation_only() { preparations_->keep_latest_only(); }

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
                      const JudgeOptions& options, Scratch& scratch, Results& results) {
  Result& result = results.by_solver[solver];
  const Instance& instance = queue.front();
  const Choice<SolverKind>& choice = lineup_.solvers[solver];
  Preparation preparation;
  if (prepares_[solver]) {
    preparation =
        options.shares_grid ? preparations_->get(choice, instance) : prepare(choice, instance);
    result.preparation = preparation.cost;
  }
  if (options.shares_grid && !choice.kind.uses_wave_kernel) scratch.keep_marks_of(instance.grid);
  const SearchContext context{scratch,
                              lineup_.max_expanded.value_or(choice.kind.default_max_expanded),
                              options.traces.empty() ? nullptr : options.traces[solver],
                              preparation.prepared.get(),
                              options.stop,
                              queue};
  const auto clock = [&] {
    return std::chrono::steady_clock::now() - scratch.time_spent_growing();
  };
  scratch.proof = nullptr;
  const auto began = clock();
  result.solution = solves_[solver](instance, context);
  const std::chrono::nanoseconds time = clock() - began;
  result.time_ns = result.solution.own_time_ns.value_or(
      time.count() + (options.shares_grid ? 0 : preparation.cost.time_ns));
  // The solver's own block is freed, so that the next search is not charged for new pages.
  if (queue.size() > 1) result.solution.path = Path(result.solution.path);
  // The proof may point into the preparation, which ends here unless the grid is shared.
  if (scratch.proof) take_proof(scratch.proof, instance, solver, results);
}

void Referee::attempt_safely(std::size_t solver, std::span<const Instance> queue,
                             const JudgeOptions& options, Scratch& scratch, Results& results) {
  try {
    attempt(solver, queue, options, scratch, results);
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const WorkError&) {
    throw;
  } catch (const Stopped&) {
    throw;
  } catch (const std::exception& error) {
    results.by_solver[solver].solution = {.status = Status::crashed,
                                          .reason = fmt::format("it threw: {}", error.what()),
                                          .fault = Fault::exception};
  }
}

void Referee::take_turn(std::size_t solver, std::span<const Instance> queries,
                        const JudgeOptions& options, std::span<Results> all) {
  // With many queries each solver has its own memory, or it would find their cells in the cache.
  constexpr std::uint64_t most_cells_apart = 1U << 22U;
  const Size size = queries.front().grid->size();
  const std::size_t own = queries.size() > 1 && size.cells() <= most_cells_apart ? solver : 0;
  scratches_.resize(std::max(scratches_.size(), own + 1));
  Scratch& scratch = scratches_[own];
  scratch.reserve(size);
  if (solves_.size() > 1) scratch.release_huge_buffers();
  // An untimed search loads the solver's code. It runs backwards, so it rehearses no query.
  constexpr std::size_t fewest_to_warm_up = 10;
  if (queries.size() >= fewest_to_warm_up && lineup_.solvers[solver].kind.repeatable &&
      options.traces.empty()) {
    Instance backwards = queries.back();
    std::swap(backwards.start, backwards.goal);
    Results unused{.optimal = {}, .by_solver = std::vector<Result>(solves_.size())};
    attempt_safely(solver, {&backwards, 1}, options, scratch, unused);
  }
  for (std::size_t i = 0; i < queries.size(); ++i) {
    heed_stop(queries, options);
    attempt_safely(solver, queries.subspan(i), options, scratch, all[i]);
  }
}

void Referee::take_proof(const Potentials& proof, const Instance& instance, std::size_t solver,
                         Results& results) const {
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
  adopt(queries.front());
  for (Results& results : all) {
    results.optimal.reset();
    results.by_solver.resize(solves_.size());
  }
  arrange(order_, options.turn);
  for (const std::size_t solver : order_) take_turn(solver, queries, options, all);
  // The reference search runs last, so that it neither empties the caches between timed queries nor
  // teaches the branch predictor the maze.
  for (std::size_t i = 0; i < queries.size(); ++i) {
    heed_stop(queries, options);
    check(queries[i], all[i]);
  }
}

Results Referee::judge(const Instance& instance, const JudgeOptions& options) {
  Results results;
  judge({&instance, 1}, options, {&results, 1});
  return results;
}

}  // namespace mazemark
