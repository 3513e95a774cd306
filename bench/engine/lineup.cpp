#include "mazemark/lineup.hpp"

namespace mazemark {

void Lineup::require_support(const std::set<Moves>& moves) const {
  for (const auto& solver : solvers) {
    for (const Moves kind : moves) {
      if (solver.kind.promise(kind) != Promise::unsupported) continue;
      throw InputError("{} does not work with {} moves", solver.kind.name, direction_count(kind))
          .advising("leave it out, or give {}", {{"moves", kind == Moves::four ? "8" : "4"}});
    }
  }
}

}  // namespace mazemark
