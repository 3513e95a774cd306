#include "contenders.hpp"

#include "boost_graph.hpp"
#include "mazemark/solver.hpp"
#include "mazemark/text.hpp"
#include "textbook.hpp"

namespace mazemark::micro {
namespace {

Contender ours(const Choice<SolverKind>& solver) {
  const auto scratch = std::make_shared<Scratch>();
  return {solver.label(), bound_of(solver, Moves::four) == 1,
          [solver, scratch](const Instance& maze) -> Search {
            const auto prepared =
                prepares(solver) ? solver.kind.prepare(*maze.grid, maze.moves, solver.arguments)
                                 : nullptr;
            return [maze, scratch, prepared, solve = solver.make(),
                    budget = solver.kind.default_max_expanded] {
              return solve(maze, {*scratch, budget, nullptr, prepared.get()});
            };
          }};
}

Contender textbook(std::string name, bool is_optimal,
                   Solution (*search)(const NestedGrid&, Cell, Cell)) {
  return {std::move(name), is_optimal, [search](const Instance& maze) -> Search {
            return [search, maze, grid = nested(*maze.grid)] {
              return search(grid, maze.start, maze.goal);
            };
          }};
}

}  // namespace

std::vector<Contender> contenders(const std::string& solvers) {
  std::vector<Contender> all{textbook("textbook-dfs", false, textbook_dfs),
                             textbook("textbook-bfs", true, textbook_bfs), boost_bfs()};
  const auto catalogue = builtin_solvers();
  for (const auto& solver :
       catalogue.choose_all(solvers.empty() ? join(catalogue.names(), ",") : solvers)) {
    const bool is_slow =
        solver.kind.default_max_expanded != no_limit || solver.kind.counted == "corners";
    if (!solvers.empty() || !is_slow) all.push_back(ours(solver));
  }
  return all;
}

}  // namespace mazemark::micro
