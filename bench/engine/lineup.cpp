#include "mazemark/lineup.hpp"

namespace mazemark {

void Lineup::require_support(Rules rules) const {
  for (const auto& [kind, arguments] : solvers) {
    if (kind.promise(rules) != Promise::unsupported) continue;
    const InputError error("{} does not work with {} moves", kind.name, to_string(rules));
    for (const Moves plain : {rules.neighbours, Moves::four, Moves::eight}) {
      if (kind.promise(plain) != Promise::unsupported)
        throw error.advising("leave it out, or give {}", {{"moves", to_string(Rules(plain))}});
    }
    throw InputError(error);
  }
}

void Lineup::require_support(const std::set<Rules>& all) const {
  for (const Rules rules : all) require_support(rules);
}

}  // namespace mazemark
