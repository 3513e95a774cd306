// What every solver in the catalogue must do.
#include <gtest/gtest.h>

#include <map>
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
  /// Under all the rules that the solver takes.
  [[nodiscard]] std::vector<Instance> mazes() const {
    std::vector<Instance> all;
    for (const Rules moves : every_rule) {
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
    if (!optimal || bound_of(solver, maze.moves) != 1) continue;
    ASSERT_NEAR(verdict.cost->value(), *optimal, 1e-9);
  }
}

/// Holds each event to what the ones before it have told.
class Replay : public Trace {
 public:
  Replay(Instance maze, bool has_two_costs)
      : maze_(std::move(maze)), has_two_costs_(has_two_costs) {}

  void push_back(const Event& event) override {
    ASSERT_TRUE(maze_.grid->is_open(event.cell));
    ASSERT_EQ(costs.contains(event.cell), event.kind != Event::Kind::generate);
    ASSERT_FALSE(closed_.contains(event.cell) && event.kind != Event::Kind::backtrack);
    if (event.kind == Event::Kind::close) closed_.insert(event.cell);
    if (event.kind == Event::Kind::expand && event.cell != maze_.goal) ++expanded;
    if (has_two_costs_) {
      costs[event.cell] = 0;
      return;
    }
    if (event.kind != Event::Kind::generate && event.kind != Event::Kind::update) {
      ASSERT_EQ(event.g, costs.at(event.cell));
    } else if (event.parent) {
      ASSERT_GE(event.g, costs.at(*event.parent) + 0.999);
    } else {
      ASSERT_EQ(event.g, 0);
    }
    costs[event.cell] = event.g.value();
  }

  std::map<Cell, double> costs;
  std::uint64_t expanded = 0;

 private:
  Instance maze_;
  /// A cell may have a cost from the start and another from the goal.
  bool has_two_costs_;
  std::set<Cell> closed_;
};

TEST_P(AnySolver, TellsEventsThatAddUpToItsCountsAndCost) {
  constexpr std::uint64_t budget = 3000;
  Scratch scratch;
  for (const Instance& maze : mazes()) {
    Replay replay(maze, solver.kind.counted == "corners");
    const Solution traced = solver.make()(maze, {scratch, budget, &replay});
    const Solution plain = solve(GetParam(), maze, budget);
    ASSERT_EQ(traced.path, plain.path);
    ASSERT_EQ(traced.counts.expanded, plain.counts.expanded);
    ASSERT_EQ(replay.costs.size(), plain.counts.visited);
    ASSERT_EQ(replay.expanded, plain.counts.expanded);
    // A search from both ends counts from the goal too, so its goal costs nothing.
    const auto cost = check_legality(maze, plain).cost;
    if (!cost || replay.costs.at(maze.goal) == 0) continue;
    ASSERT_NEAR(replay.costs.at(maze.goal), cost->value(), 1e-6);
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
