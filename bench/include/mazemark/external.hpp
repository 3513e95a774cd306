// Solvers in any language, as child processes that speak a line of JSON for each maze.
#pragma once

#include <chrono>
#include <string>

#include "mazemark/solver.hpp"

namespace mazemark {

/// `command` is split into words at spaces, with a shell's quotes and nothing else of a shell's.
/// Throws InputError if it cannot start.
SolverKind external_solver(const std::string& name, const std::string& command,
                           std::chrono::duration<double> timeout);

/// For a process that is about to end without running destructors. No more can start.
void kill_external_solvers();

}  // namespace mazemark
