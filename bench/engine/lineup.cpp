#include "mazemark/lineup.hpp"

namespace mazemark {

void Lineup::require_support(Moves moves) const {
  for (const auto& solver : solvers) {
    if (solver.kind.promise(moves) != Promise::unsupported) continue;
    throw InputError("{} does not work with {} moves", solver.kind.name, direction_count(moves))
        .advising("leave it out, or give {}", {{"moves", moves == Moves::four ? "8" : "4"}});
  }
}

void Lineup::require_support(const std::set<Moves>& moves) const {
  for (const Moves kind : moves) require_support(kind);
}

}  // namespace mazemark
