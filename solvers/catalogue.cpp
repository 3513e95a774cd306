#include "mazemark/search/search_grid.hpp"

namespace mazemark {
namespace solvers {

SolverKind dfs();
SolverKind backtrack();
SolverKind bfs();
SolverKind bidirectional();
SolverKind greedy();
SolverKind dijkstra();
SolverKind astar();
SolverKind jps();
SolverKind ch();
SolverKind wall_follower();
SolverKind wavefront();

namespace {

/// On a grid with many queries, each search then pays only for the cells that it marks.
SolverKind wiping(SolverKind kind) {
  kind.make = [make = kind.make](const Arguments& arguments) -> Solve {
    return [solve = make(arguments)](const Instance& maze, const SearchContext& context) {
      const bool is_kept = context.scratch.has_fresh_marks_of(*maze.grid);
      Solution solution = solve(maze, context);
      if (is_kept) SearchGrid::wipe(maze, context.scratch);
      return solution;
    };
  };
  return kind;
}

}  // namespace
}  // namespace solvers

double bound_of(const Choice<SolverKind>& solver, Rules rules) {
  if (solver.kind.bound) return solver.kind.bound(solver.arguments, rules);
  const Promise promise = solver.kind.promise(rules);
  const bool is_optimal = promise == Promise::lowest_cost ||
                          (promise == Promise::fewest_moves && rules.has_unit_costs());
  return is_optimal ? 1 : no_bound;
}

Catalogue<SolverKind> builtin_solvers() {
  using namespace solvers;
  return {
      "solver",
      {wiping(dfs()), wiping(backtrack()), wiping(bfs()), wiping(bidirectional()), wiping(greedy()),
       wiping(dijkstra()), wiping(astar()), jps(), ch(), wiping(wall_follower()), wavefront()}};
}

}  // namespace mazemark
