// The solvers' own reading of what a move costs on terrain.
#pragma once

#include "mazemark/search/search.hpp"
#include "mazemark/terrain.hpp"

namespace mazemark::solvers {

/// A Movement whose weights are the costs themselves.
template <unsigned Count>
class TerrainMovement : public DirectionCount<Count> {
 public:
  using Amount = double;

  TerrainMovement(const Terrain& terrain, Rules rules)
      : terrain_(&terrain),
        first_(&terrain.at({0, 0})),
        stride_(terrain.stride()),
        least_(terrain.least()),
        diagonal_(rules.has_unit_lengths() ? 1 : short_sqrt2),
        step_(rules.step),
        flat_(rules) {}

  [[nodiscard]] const Terrain& terrain() const { return *terrain_; }

  [[nodiscard]] bool allows(const SearchGrid& grid, Node from, Direction move) const {
    return flat_.allows(grid, from, move);
  }

  [[nodiscard]] double weight(Cell from, Direction move) const {
    const double* const own = first_ + from.row * stride_ + from.col;
    const auto [rows, cols] = steps[move];
    const bool is_slanted = Count == 8 && is_diagonal(move);
    double cost = own[pays_on_leaving_ ? 0 : rows * stride_ + cols];
    if (step_ != Rules::Step::enter) cost = (cost + *own) / 2;
    if (step_ == Rules::Step::mean4 && is_slanted)
      cost = (cost + (own[rows * stride_] + own[cols]) / 2) / 2;
    return is_slanted ? cost * diagonal_ : cost;
  }

  /// A search from the goal weighs each move as if it were made the other way.
  [[nodiscard]] TerrainMovement reversed() const {
    TerrainMovement other = *this;
    other.pays_on_leaving_ = step_ == Rules::Step::enter && !pays_on_leaving_;
    return other;
  }

  /// This is the lowest cost if there were no walls, and all cells were as cheap as the cheapest.
  [[nodiscard]] double distance(Cell from, Cell to) const {
    const int rows = std::abs(to.row - from.row);
    const int cols = std::abs(to.col - from.col);
    if constexpr (Count == 4) return (rows + cols) * least_;
    return (std::abs(rows - cols) + std::min(rows, cols) * diagonal_) * least_;
  }

 private:
  /// With only 32 binary places, it adds up exactly with whole costs, so equal paths still tie.
  static constexpr double short_sqrt2 = 0x1.6a09e668p0;

  const Terrain* terrain_;
  const double* first_;
  std::ptrdiff_t stride_;
  double least_;
  double diagonal_;
  Rules::Step step_;
  bool pays_on_leaving_ = false;
  Movement<Count, Count == 4> flat_;
};

/// Calls `use(movement)`. The grid must have terrain.
template <class Use>
auto with_terrain_movement(const Grid& grid, Rules rules, Use use) {
  return rules.neighbours == Moves::four ? use(TerrainMovement<4>(*grid.terrain(), rules))
                                         : use(TerrainMovement<8>(*grid.terrain(), rules));
}

/// This is `specialised` for a search that heeds terrain: it gets a TerrainMovement if there is
/// any.
template <class Search>
Solution weighted(const Instance& maze, const SearchContext& context, Search search) {
  if (maze.grid->terrain() == nullptr) return specialised(maze, context, search);
  return observed(maze, context, [&](auto observer) {
    return with_terrain_movement(*maze.grid, maze.moves,
                                 [&](auto movement) { return search(movement, observer); });
  });
}

}  // namespace mazemark::solvers
