#pragma once

#include <atomic>
#include <limits>
#include <memory>

#include "mazemark/grid.hpp"

namespace mazemark {

/// What each cell of a grid costs. `Grid::lay_terrain` makes one.
class Terrain {
 public:
  static constexpr double wall = std::numeric_limits<double>::infinity();
  static constexpr std::uint64_t max_cells = 1U << 28U;
  /// Below this, doubles add whole costs and their quarters exactly.
  static constexpr double max_total = 2e15;

  /// Closes the grid's cells that cost `wall`.
  Terrain(Grid& grid, const Grid::RowFiller& fill);

  /// The cells lie in a rim of wall, so that a neighbour needs no bounds check.
  [[nodiscard]] std::span<const double> with_rim() const { return {costs_.get(), count_}; }
  [[nodiscard]] std::ptrdiff_t stride() const { return stride_; }
  [[nodiscard]] std::size_t index_of(Cell cell) const {
    return (cell.row + 1) * stride() + cell.col + 1;
  }
  [[nodiscard]] const double& at(Cell cell) const { return costs_[index_of(cell)]; }
  [[nodiscard]] std::span<const double> row(int index) const {
    return with_rim().subspan(index_of({index, 0}), size_.width);
  }

  /// These three are of the open cells.
  [[nodiscard]] double least() const { return least_; }
  [[nodiscard]] double most() const { return most_; }
  [[nodiscard]] double mean() const { return mean_; }
  /// Few cells cost less than this. Queues size their buckets by it, and no result depends on it.
  [[nodiscard]] double low() const { return low_; }
  [[nodiscard]] bool is_whole() const { return is_whole_; }
  /// How darkly to show a cost, from 0 for the least to 1 for the most.
  [[nodiscard]] double shade(double cost) const;
  /// A hash of the costs that is the same on every machine.
  [[nodiscard]] std::uint64_t checksum() const;

 private:
  /// Returns the sum of the row's open cells.
  double take_row(Grid& grid, int index, std::span<double> costs);
  [[nodiscard]] bool is_narrow() const { return most_ <= 32 * least_; }
  [[nodiscard]] double sampled_low() const;

  Size size_;
  std::ptrdiff_t stride_;
  std::size_t count_;
  std::unique_ptr<double[]> costs_;  // NOLINT(*-c-arrays): a vector would zero it first
  double least_ = wall;
  double most_ = 0;
  double mean_ = 0;
  double low_ = 0;
  bool is_whole_ = true;
  mutable std::atomic<std::uint64_t> checksum_ = 0;
};

/// Throws InputError if a grid of this size is too large to have terrain.
void require_room_for_terrain(Size size);

}  // namespace mazemark
