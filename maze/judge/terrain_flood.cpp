// Delta-stepping (Meyer and Sanders, 2003) from the goal. Cells wait in buckets of like cost, in no
// order, and a cell that gets cheaper is simply taken up again.
#include "terrain_flood.hpp"

#include <algorithm>
#include <bit>
#include <queue>
#include <utility>

#include "corners.hpp"
#include "mazemark/shortest.hpp"
#include "step_cost.hpp"

namespace mazemark {
namespace {

using Place = std::uint32_t;

/// The next few buckets lie in a ring, and all that is dearer waits in a heap.
class Buckets {
 public:
  Buckets(double width, std::size_t capacity) : per_cost_(1 / width) { grow_to(capacity); }

  [[nodiscard]] bool is_past(double cost) const {
    return number_of(cost) < static_cast<double>(current_);
  }

  void add(Place cell, double cost) {
    if (is_near(cost)) [[likely]] {
      put(cell, cost);
    } else {
      far_.emplace(cost, cell);
    }
  }

  /// Empties the first bucket that has cells, if there is one. They last until the next `add`.
  std::span<Place> take_first() {
    const std::int64_t end = current_ + count;
    while (current_ < end && sizes_[current_ & (count - 1)] == 0) ++current_;
    // The buckets are numbered anew after a gap, which can be wider than any whole number.
    if (current_ == end && !far_.empty())
      std::tie(base_, current_) = std::pair(far_.top().first, 0);
    for (; !far_.empty() && is_near(far_.top().first); far_.pop())
      put(far_.top().second, far_.top().first);
    const std::size_t bucket = current_ & (count - 1);
    return {&cells_[bucket * capacity_], std::exchange(sizes_[bucket], 0)};
  }

 private:
  static constexpr std::int64_t count = 64;
  using Far = std::pair<double, Place>;

  [[nodiscard]] double number_of(double cost) const { return (cost - base_) * per_cost_; }
  [[nodiscard]] bool is_near(double cost) const {
    return number_of(cost) < static_cast<double>(current_ + count);
  }

  void put(Place cell, double cost) {
    const std::size_t bucket = static_cast<std::int64_t>(number_of(cost)) & (count - 1);
    cells_[bucket * capacity_ + sizes_[bucket]] = cell;
    if (++sizes_[bucket] == capacity_) [[unlikely]]
      grow_to(2 * capacity_);
  }

  [[gnu::noinline]] void grow_to(std::size_t capacity) {
    auto cells = std::make_unique_for_overwrite<Place[]>(count * capacity);  // NOLINT(*-c-arrays)
    for (std::size_t bucket = 0; bucket < count; ++bucket)
      std::copy_n(cells_.get() + bucket * capacity_, sizes_[bucket], &cells[bucket * capacity]);
    cells_ = std::move(cells);
    capacity_ = capacity;
  }

  double per_cost_;
  /// Bucket 0 begins at this cost.
  double base_ = 0;
  std::int64_t current_ = 0;
  std::size_t capacity_ = 0;
  std::array<std::size_t, count> sizes_{};
  std::unique_ptr<Place[]> cells_;  // NOLINT(*-c-arrays): a vector would touch every page
  std::priority_queue<Far, std::vector<Far>, std::greater<>> far_;
};

/// Offers each neighbour of these cells the way through them, and lists those that gain by it.
/// Which do cannot be foreseen, so every one is written and none is branched on.
template <unsigned Count, bool PaysOnEntering>
[[gnu::noinline]] Place* relax(const Instance& maze, std::span<const Place> cells, double* field,
                               Place* gainers) {
  const std::ptrdiff_t stride = maze.grid->terrain()->stride();
  const double* const ground = maze.grid->terrain()->with_rim().data();
  const Rules rules = specialised_rules<Count, PaysOnEntering>(maze.moves);
  const auto offset_of = [&](Cell step) { return step.row * stride + step.col; };
  for (const Place here : cells) {
    const auto is_open = [&](Cell step) { return field[here + offset_of(step)] >= 0; };
    // Doubles from 0 up sort as their bits do, and minus infinity stays below them.
    // A move costs at least the last place of the sum, so that every way leads downhill.
    const auto least = std::bit_cast<std::int64_t>(field[here]) + 1;
    std::array<std::int64_t, Count> before{};
    std::array<std::int64_t, Count> after{};
#pragma GCC unroll 8
    for (Direction move = 0; move < Count; ++move) {
      const std::ptrdiff_t from = here + offset_of(steps[move]);
      const double cost = field[here] + step_cost(rules, ground + from, stride, opposite(move));
      before[move] = std::bit_cast<std::int64_t>(field[from]);
      after[move] = clears_corners(rules, steps[move], is_open)
                        ? std::max(least, std::bit_cast<std::int64_t>(cost))
                        : INT64_MAX;
    }
#pragma GCC unroll 8
    for (Direction move = 0; move < Count; ++move) {
      *gainers = static_cast<Place>(here + offset_of(steps[move]));
      field[*gainers] = std::bit_cast<double>(std::min(before[move], after[move]));
      gainers += static_cast<std::ptrdiff_t>(after[move] < before[move]);
    }
  }
  return gainers;
}

/// Keeps the cells that pass, without a branch on each.
template <class Passes>
std::span<Place> sifted(std::span<Place> cells, Passes passes) {
  std::size_t kept = 0;
  for (const Place cell : cells) {
    cells[kept] = cell;
    kept += static_cast<std::size_t>(passes(cell));
  }
  return cells.first(kept);
}

void spread(const Instance& maze, std::span<const Cell> goals, std::optional<double> enough,
            double* field) {
  const Terrain& terrain = *maze.grid->terrain();
  const auto relax_all =
      for_rules(maze.moves, []<unsigned Count, bool Enters> { return relax<Count, Enters>; });
  const double bound = enough.value_or(Terrain::wall);
  const double widest = terrain.least() * (maze.grid->width() + maze.grid->height());
  const auto could_lead_to_start = [&](Place cell) {
    const auto stride = static_cast<Place>(terrain.stride());
    const Cell at{static_cast<int>((cell - 1) / stride) - 1, static_cast<int>((cell - 1) % stride)};
    return field[cell] + terrain.least() * open_length(at, maze.start, maze.moves).value() <= bound;
  };

  Buckets buckets(terrain.low(), 16 + 2 * std::min(maze.grid->width(), maze.grid->height()));
  std::vector<Place> gainers;
  for (const Cell goal : goals) {
    field[terrain.index_of(goal)] = 0;
    buckets.add(terrain.index_of(goal), 0);
  }
  for (auto cells = buckets.take_first(); !cells.empty(); cells = buckets.take_first()) {
    if (enough && buckets.is_past(field[terrain.index_of(maze.start)])) return;
    cells = sifted(cells, [&](Place cell) { return !buckets.is_past(field[cell]); });
    // Where the bound is far above any estimate, the test would not repay its time.
    if (bound < 2 * widest) cells = sifted(cells, could_lead_to_start);
    if (gainers.size() <= 8 * cells.size()) gainers.resize(16 * cells.size() + 256);
    for (const Place cell :
         std::span(gainers.data(), relax_all(maze, cells, field, gainers.data())))
      buckets.add(cell, field[cell]);
  }
}

}  // namespace

std::vector<double> flood_terrain(const Instance& maze, std::span<const Cell> goals,
                                  std::optional<double> enough) {
  const auto ground = maze.grid->terrain()->with_rim();
  std::vector<double> costs(ground.size());
  std::ranges::transform(ground, costs.begin(), [](double cost) {
    return cost == Terrain::wall ? -Terrain::wall : Terrain::wall;
  });
  spread(maze, goals, enough, costs.data());
  return costs;
}

}  // namespace mazemark
