// The judge's own rule for what a move costs on terrain.
#pragma once

#include "mazemark/instance.hpp"
#include "mazemark/terrain.hpp"

namespace mazemark {

/// `from` points into a Terrain with this stride. A move that pays for a wall costs infinity.
inline double step_cost(Rules rules, const double* from, std::ptrdiff_t stride, Direction move) {
  const Cell step = steps[move];
  const double length = rules.length_of(move).value();
  const double entered = from[step.row * stride + step.col];
  if (rules.step == Rules::Step::enter) return length * entered;
  if (rules.step == Rules::Step::mean || !is_diagonal(move)) return length * (*from + entered) / 2;
  return length * ((*from + entered) + (from[step.row * stride] + from[step.col])) / 4;
}

inline double step_cost(const Instance& maze, Cell from, Direction move) {
  const Terrain& terrain = *maze.grid->terrain();
  return step_cost(maze.moves, &terrain.at(from), terrain.stride(), move);
}

/// A loop that is compiled with these rules need not ask for them at each move.
template <unsigned Count, bool PaysOnEntering>
Rules specialised_rules(Rules rules) {
  return {Moves{Count}, rules.cut, rules.diagonal,
          PaysOnEntering ? Rules::Step::enter : rules.step};
}

/// Gives what `choose` does with the arguments of `specialised_rules` that fit these rules.
template <class Choose>
auto for_rules(Rules rules, Choose choose) {
  const bool enters = rules.step == Rules::Step::enter;
  if (rules.neighbours == Moves::four)
    return enters ? choose.template operator()<4, true>() : choose.template operator()<4, false>();
  return enters ? choose.template operator()<8, true>() : choose.template operator()<8, false>();
}

/// Sums of the same costs in another order can differ by rounding, unless all are whole or
/// quarters.
inline bool can_sums_drift(const Instance& maze) {
  const Ground ground = maze.grid->ground();
  return ground == Ground::real || (ground == Ground::whole && !maze.moves.has_unit_lengths());
}

}  // namespace mazemark
