// The solvers' own reading of the rules: which moves a search may make, and what they weigh.
#pragma once

#include "mazemark/search/distance.hpp"
#include "mazemark/search/search_grid.hpp"

namespace mazemark::solvers {

template <unsigned Count>
using DirectionCount = std::integral_constant<unsigned, Count>;

/// A search takes this policy. The plain rules are constants in it, and so cost nothing.
template <unsigned Count, bool IsPlain = true>
class Movement : public DirectionCount<Count> {
 public:
  using Amount = Weight;

  explicit Movement(Rules rules = {}) : rules_(rules) {}

  /// Whether the move cuts no corner that it must not. Its own cell may still be a wall.
  [[nodiscard]] bool allows(const SearchGrid& grid, Node from, Direction move) const {
    return Count == 4 || grid.has_clearance(from, move, Rules(rules_).open_sides_needed());
  }
  [[nodiscard]] Weight weight(Direction move) const {
    return Count == 8 && is_diagonal(move) ? diagonal() : straight_weight;
  }
  [[nodiscard]] Weight weight(Cell /*from*/, Direction move) const { return weight(move); }
  /// A search from the goal weighs each move as if it were made the other way.
  [[nodiscard]] Movement reversed() const { return *this; }
  /// This is the lowest cost on an empty grid.
  [[nodiscard]] Weight distance(Cell from, Cell to) const {
    return open_distance<Count>(from, to, diagonal());
  }

 private:
  struct PlainRules {
    explicit PlainRules(Rules /*rules*/) {}
    explicit operator Rules() const { return Moves{Count}; }
  };

  [[nodiscard]] Weight diagonal() const { return Rules(rules_).length_of(down_right).weight(); }

  [[no_unique_address]] std::conditional_t<IsPlain, PlainRules, Rules> rules_;
};

/// Calls `use(movement)`. Unless speed matters, all rules with diagonals share one compilation.
template <bool SpeedMatters = false, class Use>
auto with_movement(Rules rules, Use use) {
  if (rules.neighbours == Moves::four) return use(Movement<4>());
  if constexpr (SpeedMatters) {
    if (rules.on_flat_ground() == Moves::eight) return use(Movement<8>());
  }
  return use(Movement<8, false>(rules));
}

}  // namespace mazemark::solvers
