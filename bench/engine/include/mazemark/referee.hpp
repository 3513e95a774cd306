// The one timing loop: every solver on one maze, then the reference search, then the checker.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "mazemark/checker.hpp"
#include "mazemark/lineup.hpp"

namespace mazemark {

/// What a solver spent on a grid before any query.
struct PreparationCost {
  std::uint64_t time_ns = 0;
  std::uint64_t bytes = 0;
};

struct Result {
  Solution solution;
  Verdict verdict;
  /// The time includes the preparation, unless other queries share the grid.
  std::uint64_t time_ns = 0;
  /// Each result on a grid has the same one. A solver that prepares nothing has none.
  std::optional<PreparationCost> preparation{};
};

struct Results {
  /// The lowest cost is empty when the goal is cut off.
  std::optional<Cost> optimal;
  /// These are in the lineup's order.
  std::vector<Result> by_solver;
};

struct JudgeOptions {
  /// The turn decides the order of the solvers, as each meets the caches that the last one left.
  std::uint64_t turn = 0;
  /// Other queries have this grid or an equal one, so its preparations are kept.
  bool shares_grid = false;
  /// If there are traces, each solver has one, which may be null. They spoil the timing.
  std::span<Trace* const> traces{};
  std::stop_token stop{};
};

class Preparations;

/// A referee serves one thread. The lineup must outlive it.
class Referee {
 public:
  explicit Referee(const Lineup& lineup);
  /// `run` uses this, so that its referees prepare each grid once between them.
  Referee(const Lineup& lineup, std::shared_ptr<Preparations> preparations);

  Results judge(const Instance& instance, const JudgeOptions& options = {});
  /// Judges queries that have one grid and the same rules. Each solver answers them all in turn.
  void judge(std::span<const Instance> queries, const JudgeOptions& options,
             std::span<Results> all);

  void keep_latest_preparation_only();
  void release_memory() { scratches_.clear(); }

 private:
  /// Has one solver answer all the queries.
  void take_turn(std::size_t solver, std::span<const Instance> queries, const JudgeOptions& options,
                 std::span<Results> all);
  void attempt(std::size_t solver, std::span<const Instance> queue, const JudgeOptions& options,
               Scratch& scratch, Results& results);
  void attempt_safely(std::size_t solver, std::span<const Instance> queue,
                      const JudgeOptions& options, Scratch& scratch, Results& results);
  void adopt(const Instance& maze);
  /// A proof that holds spares the reference search.
  void take_proof(const Potentials& proof, const Instance& instance, std::size_t solver,
                  Results& results) const;
  void check(const Instance& instance, Results& results) const;

  const Lineup& lineup_;
  std::shared_ptr<Preparations> preparations_;
  std::optional<Cost> (*reference_)(const Instance&, std::optional<Cost> known);
  std::vector<Solve> solves_;
  std::vector<bool> prepares_;
  /// Each solver has its bound for the rules and the ground of the last maze.
  std::optional<std::pair<Rules, Ground>> kind_of_maze_;
  std::vector<double> bounds_;
  std::vector<std::size_t> order_;
  std::vector<Scratch> scratches_;
};

}  // namespace mazemark
