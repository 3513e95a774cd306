// The solvers' own reading of the rules: which moves a search may make, and what they weigh.
#pragma once

#include "mazemark/search/distance.hpp"
#include "mazemark/search/search_grid.hpp"

namespace mazemark::solvers {

/// The number of directions is fixed when a search is compiled, so four moves pay nothing for the
/// rules of diagonals.
template <unsigned Count>
class Movement {
 public:
  explicit Movement(Rules rules)
      : open_sides_(rules.open_sides_needed()), diagonal_(rules.cost_of(down_right).weight()) {}

  /// Whether the move cuts no corner that it must not. Its own cell may still be a wall.
  [[nodiscard]] bool allows(const SearchGrid& grid, Node from, Direction move) const {
    return Count == 4 || grid.has_clearance(from, move, open_sides_);
  }
  [[nodiscard]] Weight weight(Direction move) const {
    return Count == 8 && is_diagonal(move) ? diagonal_ : straight_weight;
  }
  /// This is the lowest cost on an empty grid.
  [[nodiscard]] Weight distance(Cell from, Cell to) const {
    return open_distance<Count>(from, to, diagonal_);
  }

 private:
  int open_sides_;
  Weight diagonal_;
};

}  // namespace mazemark::solvers
