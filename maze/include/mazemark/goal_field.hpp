// The lowest cost from each cell to the goal, and what follows from that: every shortest path.
#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>
#include <span>
#include <vector>

#include "mazemark/instance.hpp"

namespace mazemark {

class GoalField {
 public:
  /// As far as the start, the field is right only for the cells of its shortest paths.
  enum class Extent : std::uint8_t { whole, as_far_as_start };

  GoalField(const Instance& instance, Extent extent)
      : GoalField(instance, {&instance.goal, 1}, extent) {}
  /// The costs are to the nearest of these goals. `path` and `path_count` need the instance's own
  /// alone.
  GoalField(Instance instance, std::span<const Cell> goals, Extent extent = Extent::whole);

  /// Writes each cell's cost in reading order, or -1.
  template <class Number>
  void write_costs(Number* out) const {
    const auto [width, height] = instance_.grid->size();
    for (int row = 0; row < height; ++row, out += width) {
      const std::size_t first = index_of({row, 0});
      if (lengths_.empty()) {
        std::transform(&costs_[first], &costs_[first + width], out, [](double cost) {
          return static_cast<Number>(std::isinf(cost) ? -1 : cost);
        });
        continue;
      }
      std::transform(&lengths_[first], &lengths_[first + width], out, [](Length length) {
        // Walls lie anywhere, so this must not branch. Whole costs have no diagonal part.
        const auto straight = static_cast<int>(length.straight) |
                              -static_cast<int>(length.straight == unreached.straight);
        if constexpr (std::is_integral_v<Number>)
          return static_cast<Number>(straight);
        else
          return straight + static_cast<int>(length.diagonal) * std::numbers::sqrt2;
      });
    }
  }
  /// Writes whether each move of each cell `is_optimal`, in reading order.
  void write_optimal_moves(bool* out) const;

  /// The cost is empty for a wall, and for a cell that the field does not reach.
  [[nodiscard]] std::optional<Cost> cost_from(Cell cell) const;
  /// Whether a shortest path from this cell to the goal can begin with this move.
  [[nodiscard]] bool is_optimal(Cell cell, Direction move) const;
  /// It has the bit of each move that `is_optimal`.
  [[nodiscard]] unsigned optimal_moves(Cell cell) const;
  /// The shortest path that always takes the first optimal move in `order`, or none.
  [[nodiscard]] Path path(const Order& order = default_order) const;
  /// The number of shortest paths from the start. It is exact up to 2^53.
  [[nodiscard]] double path_count() const;

 private:
  static constexpr Length unreached{max_cells, 0};

  /// The field has a rim as a Terrain has, so that a neighbour needs no bounds check.
  [[nodiscard]] std::size_t index_of(Cell cell) const {
    return (cell.row + std::size_t{1}) * stride_ + cell.col + 1;
  }

  [[nodiscard]] unsigned optimal_straight_moves(Cell cell, const Order& order) const;
  [[nodiscard]] bool is_optimal_on_terrain(Cell cell, Direction move) const;
  template <class Queue>
  [[nodiscard]] double count_paths(Queue cells) const;

  Instance instance_;
  std::size_t stride_;
  /// Flat ground has lengths, and terrain has costs.
  std::vector<Length> lengths_;
  std::vector<double> costs_;
  /// Costs that differ by less than this share are equal.
  double rounding_ = 0;
};

/// Every shortest path that is stored or shown is this one. It is the goal field's, and has passed
/// the checker. It is empty if there is no path.
Path shortest_path(const Instance& maze, const Order& order = default_order);

}  // namespace mazemark
