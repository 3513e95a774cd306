#pragma once

#include <chrono>
#include <optional>
#include <set>
#include <vector>

#include "mazemark/mazes.hpp"
#include "mazemark/solver.hpp"

namespace mazemark {

/// The solvers of a run, and the rules they run under.
struct Lineup {
  std::vector<Choice<SolverKind>> solvers{};
  /// Replaces each solver's own default.
  std::optional<std::uint64_t> max_expanded{};
  /// Keeps the order of visits, which spoils the timing.
  bool is_traced = false;
  /// For each maze, for the external solvers added after it is set.
  std::chrono::duration<double> timeout{10};
  /// The command of each external solver, by name.
  std::map<std::string, std::string> commands{};

  /// From "NAME=COMMAND". The name joins the catalogue, which refuses one that is taken.
  void add_external(std::string_view definition, Catalogue<SolverKind>& catalogue);

  /// Throws InputError if a solver has no meaning under one of these.
  void require_support(const std::set<Moves>& moves) const;

  void describe(Plan& plan) const;
  /// The options that run this solver again, quoted for a shell.
  [[nodiscard]] std::string options_for(std::size_t solver) const;
};

}  // namespace mazemark
