#pragma once

#include "mazemark/generator.hpp"
#include "mazemark/solver.hpp"

namespace mazemark {

/// The algorithms that the command line knows. Add your own before running it.
struct Catalogues {
  Catalogue<GeneratorKind> generators = builtin_generators();
  Catalogue<SolverKind> solvers = builtin_solvers();
};

/// The whole `mazemark` program. It takes over the process's signals and returns its exit status.
int run_command_line(int argc, char** argv, const Catalogues& catalogues = {});

}  // namespace mazemark
