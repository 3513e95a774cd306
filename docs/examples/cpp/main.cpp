// The whole mazemark command line, with one more solver.
#include <mazemark/cli.hpp>
#include <set>

using namespace mazemark;

/// Depth-first search that first tries the step which points most towards the goal.
Solution compass(const Instance& maze, const SearchContext& /*context*/) {
  Path path{maze.start};
  std::set<Cell> seen{maze.start};
  while (!path.empty() && path.back() != maze.goal) {
    const Cell here = path.back();
    const Cell to_goal = maze.goal - here;
    const auto pull = [&](Cell step) { return step.row * to_goal.row + step.col * to_goal.col; };
    Cell best = here;
    for (const Direction side : {right, down, left, up}) {
      const Cell next = here + steps[side];
      if (!maze.grid->is_open(next) || seen.contains(next)) continue;
      if (best == here || pull(steps[side]) > pull(best - here)) best = next;
    }
    if (seen.insert(best).second) {
      path.push_back(best);
    } else {
      path.pop_back();
    }
  }
  return {path.empty() ? Status::no_path : Status::found, path, {.visited = seen.size()}};
}

// NOLINTNEXTLINE(bugprone-exception-escape): add() throws only for a bad name
int main(int argc, char** argv) {
  Catalogues catalogues;
  catalogues.solvers.add({.name = "compass",
                          .summary = "dfs that heads for the goal",
                          .with_terrain = Promise::some_path,
                          .make = [](const Arguments&) { return compass; }});
  return run_command_line(argc, argv, catalogues);
}
