#include "mazemark/lineup.hpp"

#include "mazemark/external.hpp"
#include "mazemark/shell_words.hpp"
#include "mazemark/sweep.hpp"

namespace mazemark {

void Lineup::add_external(std::string_view definition, Catalogue<SolverKind>& catalogue) {
  const std::size_t equals = definition.find('=');
  if (equals == std::string_view::npos)
    throw InputError("--external takes NAME=COMMAND, not '{}'", excerpt(definition));
  const std::string name(trim(definition.substr(0, equals)));
  commands[name] = trim(definition.substr(equals + 1));
  catalogue.add(external_solver(name, commands[name], timeout));
  solvers.push_back(catalogue.choose(name));
}

void Lineup::require_support(const std::set<Moves>& moves) const {
  for (const auto& solver : solvers) {
    for (const Moves kind : moves) {
      if (solver.kind.promise(kind) == Promise::unsupported) {
        throw InputError("{} does not work with {} moves; leave it out, or give --moves {}",
                         solver.kind.name, direction_count(kind), kind == Moves::four ? 8 : 4);
      }
    }
  }
}

void Lineup::describe(Plan& plan) const {
  plan["solver"] = labels_of(solvers);
  if (max_expanded) plan["max-expanded"] = std::to_string(*max_expanded);
  if (!commands.empty()) plan["timeout"] = fmt::format("{}", timeout.count());
  for (const auto& [name, command] : commands) plan["external " + name] = command;
}

std::string Lineup::options_for(std::size_t solver) const {
  const std::string& label = solvers[solver].label();
  if (commands.contains(label)) {
    return fmt::format("--external {} --timeout {}", shell_quoted(label + '=' + commands.at(label)),
                       timeout.count());
  }
  return "--solver " + label +
         (max_expanded ? fmt::format(" --max-expanded {}", *max_expanded) : "");
}

}  // namespace mazemark
