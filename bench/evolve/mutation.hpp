// The random mazes that a search starts from, and the small changes that it tries.
#pragma once

#include "mazemark/evolve.hpp"

namespace mazemark {

/// It is solvable, and its endpoints follow the evolution's rule.
Instance first_maze(const Evolution& evolution, std::uint64_t number, const std::stop_token& stop);

/// Flips a few neighbouring cells, or moves an endpoint that the rule leaves free. It gives nothing
/// if the change breaks the rule. The maze that it gives need not be solvable.
std::optional<Instance> mutated(const Instance& maze, const Path& path, EndpointRule rule,
                                Random& random);

}  // namespace mazemark
