#include "mazemark/solver.hpp"

namespace mazemark {
namespace solvers {

SolverKind dfs();
SolverKind backtrack();
SolverKind bfs();

}  // namespace solvers

Catalogue<SolverKind> builtin_solvers() {
  using namespace solvers;
  return {"solver", {dfs(), backtrack(), bfs()}};
}

}  // namespace mazemark
