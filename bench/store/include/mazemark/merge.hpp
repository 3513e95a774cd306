#pragma once

#include "mazemark/results_file.hpp"

namespace mazemark {

/// Joins the shards of one sweep, given in any order, into the rows of the unsharded run. It first
/// throws InputError for any that is missing, repeated, incomplete, changed or from another plan.
/// With the catalogues, it can solve rows of a sweep again that have no checksum.
Tally merge(const std::vector<std::string>& shards, const Destination& destination,
            const Catalogue<GeneratorKind>& generators = builtin_generators(),
            const Catalogue<SolverKind>& solvers = builtin_solvers());

}  // namespace mazemark
