// What every solver in the catalogue must do.
#include <gtest/gtest.h>

#include <set>

#include "mazemark/checker.hpp"
#include "mazemark/shortest.hpp"
#include "support/mazes.hpp"
#include "support/oracle.hpp"

namespace mazemark::testing {
namespace {

constexpr std::uint64_t generous_budget = 20'000;

class AnySolver : public ::testing::TestWithParam<std::string> {
 protected:
  /// Under every kind of moves that the solver takes.
  [[nodiscard]] std::vector<Instance> mazes() const {
    std::vector<Instance> all;
    for (const Moves moves : {Moves::four, Moves::eight}) {
      if (solver.kind.promise(moves) == Promise::unsupported) continue;
      for (const Instance& maze : assorted_mazes(moves)) all.push_back(maze);
    }
    return all;
  }

  Choice<SolverKind> solver = builtin_solvers().choose(GetParam());
};

TEST_P(AnySolver, KeepsItsPromisesByBoostGraph) {
  for (const Instance& maze : mazes()) {
    const Solution solution = solve(GetParam(), maze, generous_budget);
    const auto reference = lowest_cost(maze, check_legality(maze, solution).cost);
    ASSERT_EQ(reference, lowest_cost(maze));
    const Verdict verdict = check(maze, solution, reference, false);
    ASSERT_NE(verdict.status, Status::invalid) << verdict.reason;
    if (verdict.status == Status::gave_up && !solver.kind.complete) continue;
    const auto optimal = oracle_cost(maze);
    ASSERT_EQ(verdict.status, optimal ? Status::found : Status::no_path);
    if (!optimal || solver.kind.promise(maze.moves) != Promise::lowest_cost) continue;
    ASSERT_NEAR(verdict.cost->value(), *optimal, 1e-9);
  }
}

TEST_P(AnySolver, TracesExactlyTheCellsItCounts) {
  Scratch scratch;
  for (const Instance& maze : mazes()) {
    std::vector<Cell> trace;
    const Solution traced = solver.make()(maze, {scratch, generous_budget, &trace});
    const Solution plain = solve(GetParam(), maze, generous_budget);
    ASSERT_EQ(traced.path, plain.path);
    ASSERT_EQ(traced.counts.expanded, plain.counts.expanded);
    ASSERT_EQ(trace.size(), plain.counts.visited);
    ASSERT_EQ(std::set(trace.begin(), trace.end()).size(), trace.size());
    ASSERT_EQ(trace.front(), maze.start);
    for (const Cell cell : trace) ASSERT_TRUE(maze.grid->is_open(cell));
  }
}

TEST_P(AnySolver, GivesUpOnlyPastItsBudget) {
  for (const Instance& maze : mazes()) {
    const Solution whole = solve(GetParam(), maze, generous_budget);
    const std::uint64_t needed = whole.counts.expanded.value();
    if (whole.status == Status::gave_up || needed == 0) continue;
    ASSERT_EQ(solve(GetParam(), maze, needed).status, whole.status);
    const Solution cut = solve(GetParam(), maze, needed - 1);
    ASSERT_EQ(cut.status, Status::gave_up);
    ASSERT_LT(cut.counts.expanded, needed);
  }
}

TEST_P(AnySolver, StopsAtOnceWhenTheStartIsTheGoal) {
  Instance maze =
      drawn("...\n.S.\n...",
            solver.kind.with_four_moves == Promise::unsupported ? Moves::eight : Moves::four);
  maze.goal = maze.start;
  const Solution solution = solve(GetParam(), maze);
  EXPECT_EQ(solution.path, Path{maze.start});
  EXPECT_EQ(solution.counts.visited, 1);
  EXPECT_EQ(solution.counts.expanded, 0);
}

INSTANTIATE_TEST_SUITE_P(, AnySolver, ::testing::ValuesIn(builtin_solvers().names()), test_name);

}  // namespace
}  // namespace mazemark::testing
