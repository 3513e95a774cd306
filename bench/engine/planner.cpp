#include "mazemark/planner.hpp"

#include "mazemark/lineup.hpp"

namespace mazemark {

std::string_view default_planner(const Grid& grid, Rules moves) {
  const std::string_view fastest = "hub-labels";
  const Promise promise = builtin_solvers().choose(fastest).kind.promise(moves, grid.ground());
  return promise == Promise::lowest_cost ? fastest : "astar:heuristic=landmarks";
}

Planner::Planner(std::shared_ptr<const Grid> grid, Rules moves, Choice<SolverKind> solver)
    : given_(std::move(grid)),
      edits_seen_(given_->edits()),
      grid_(std::make_shared<const Grid>(*given_)),
      moves_(moves),
      solver_(std::move(solver)) {
  Lineup{{solver_}}.require_support(moves_, grid_->ground());
  if (prepares(solver_)) prepared_ = solver_.kind.prepare(*grid_, moves_, solver_.arguments);
}

void Planner::require_same_grid() const {
  if (given_->edits() == edits_seen_) return;
  if (*given_ != *grid_)
    throw InputError("the grid has been edited since it was prepared; make a new Planner");
  edits_seen_ = given_->edits();
}

Instance Planner::query(Cell start, Cell goal) const {
  require_same_grid();
  Instance query{grid_, start, goal, moves_};
  require_open_endpoints(query);
  return query;
}

std::unique_ptr<Planner::Tools> Planner::borrow() const {
  const std::scoped_lock lock(mutex_);
  if (idle_.empty()) return std::make_unique<Tools>(Tools{solver_.make()});
  auto tools = std::move(idle_.back());
  idle_.pop_back();
  return tools;
}

Planner::Answer Planner::solve(const Instance& query) const {
  require_same_grid();
  auto tools = borrow();
  if (solver_.kind.counted == "cells" && !solver_.kind.uses_wave_kernel)
    tools->scratch.keep_marks_of(grid_);
  Solution solution = tools->solve(
      query, {tools->scratch, solver_.kind.default_max_expanded, nullptr, prepared_.get()});
  {
    const std::scoped_lock lock(mutex_);
    idle_.push_back(std::move(tools));
  }
  Verdict verdict = check_legality(query, solution);
  return {std::move(solution), std::move(verdict)};
}

}  // namespace mazemark
