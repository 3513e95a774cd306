#include "mazemark/lineup.hpp"

namespace mazemark {

void Lineup::require_support(Rules rules, Ground ground) const {
  for (const auto& [kind, arguments] : solvers) {
    if (kind.promise(rules, ground) != Promise::unsupported) continue;
    if (ground != Ground::flat && kind.with_terrain == Promise::unsupported) {
      throw InputError("{} does not work on terrain", kind.name)
          .advising("leave it out, or give {}", {{"solver", "astar"}});
    }
    const InputError error("{} does not work with {} moves", kind.name, to_string(rules));
    for (const Moves plain : {rules.neighbours, Moves::four, Moves::eight}) {
      if (kind.promise(plain) != Promise::unsupported)
        throw error.advising("leave it out, or give {}", {{"moves", to_string(Rules(plain))}});
    }
    throw InputError(error);
  }
}

void Lineup::require_support(const std::set<Rules>& all, Ground ground) const {
  for (const Rules rules : all) require_support(rules, ground);
}

}  // namespace mazemark
