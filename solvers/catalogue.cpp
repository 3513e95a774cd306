#include "mazemark/solver.hpp"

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
SolverKind wall_follower();
SolverKind wavefront();

}  // namespace solvers

Catalogue<SolverKind> builtin_solvers() {
  using namespace solvers;
  return {"solver",
          {dfs(), backtrack(), bfs(), bidirectional(), greedy(), dijkstra(), astar(), jps(),
           wall_follower(), wavefront()}};
}

}  // namespace mazemark
