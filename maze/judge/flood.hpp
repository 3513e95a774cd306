// On flat ground, floods reach cells in order of cost and keep no parents, so they need a few bits
// a cell.
#pragma once

#include <algorithm>
#include <bit>
#include <deque>
#include <span>
#include <utility>
#include <vector>

#include "corners.hpp"

namespace mazemark {

/// A set of cells that starts as a grid's open ones, with a rim of absent cells around it.
class CellSet {
 public:
  using Index = std::size_t;

  explicit CellSet(const Grid& grid)
      : shift_(std::bit_width(std::max(63U, static_cast<unsigned>(grid.width())))),
        words_(index_of({grid.height() + 1, 0}) / 64 + 1) {
    for (int row = 0; row < grid.height(); ++row) {
      std::ranges::copy(grid.row(row), &words_[index_of({row, 0}) / 64]);
    }
  }

  [[nodiscard]] Index index_of(Cell cell) const { return offset_of(cell + Cell{2, 0}); }
  [[nodiscard]] Index offset_of(Cell step) const {
    return (static_cast<Index>(step.row) << shift_) + static_cast<Index>(step.col);
  }
  [[nodiscard]] Cell cell_of(Index index) const {
    return {static_cast<int>(index >> shift_) - 2, static_cast<int>(index & ((1U << shift_) - 1))};
  }

  [[nodiscard]] bool has(Index index) const { return (words_[index / 64] >> index % 64 & 1U) != 0; }
  /// Removes a cell and says whether it was there.
  bool take(Index index) {
    const std::uint64_t bit = words_[index / 64] & 1ULL << index % 64;
    words_[index / 64] ^= bit;
    return bit != 0;
  }

 private:
  unsigned shift_;
  std::vector<std::uint64_t> words_;
};

/// This floods with four moves, level by level. What one `spread` reaches is closed to the next.
class StraightFlood {
 public:
  explicit StraightFlood(const Grid& grid) : unreached_(grid) {}

  /// Calls `go_on(cell, moves)` for each cell until it returns false.
  template <class Visitor>
  void spread(Cell origin, Visitor go_on) {
    spread(std::span<const Cell>(&origin, 1), go_on);
  }
  template <class Visitor>
  void spread(std::span<const Cell> origins, Visitor go_on) {
    const CellSet::Index below = unreached_.offset_of(steps[down]);
    // The queue has a level and what there is of the next. Spent levels are dropped to make room.
    std::vector<CellSet::Index> queue(std::max<std::size_t>(256, origins.size()));
    std::size_t head = 0;
    std::size_t tail = 0;
    for (const Cell origin : origins) unreached_.take(queue[tail++] = unreached_.index_of(origin));
    for (std::uint32_t moves = 0; head < tail; ++moves) {
      if (tail + 4 * (tail - head) > queue.size()) {
        queue.erase(queue.begin(), queue.begin() + static_cast<std::ptrdiff_t>(head));
        tail -= std::exchange(head, 0);
        queue.resize(std::max<std::size_t>(256, 8 * tail));
      }
      for (const std::size_t level_end = tail; head < level_end; ++head) {
        const CellSet::Index index = queue[head];
        if (!go_on(unreached_.cell_of(index), moves)) return;
        const auto offer = [&](CellSet::Index neighbour) {
          queue[tail] = neighbour;
          tail += unreached_.take(neighbour) ? 1 : 0;
        };
        offer(index + 1);
        offer(index + below);
        offer(index - 1);
        offer(index - below);
      }
    }
  }

 private:
  CellSet unreached_;
};

/// This floods with eight moves. Arrivals by one kind of move are already in order of cost, so two
/// queues do the work of Dijkstra's heap, and a cell need enter each only once.
template <class Visitor, class Filter>
void spread_diagonally(const Grid& grid, Rules rules, std::span<const Cell> origins, Visitor go_on,
                       Filter is_worth_leaving) {
  struct Arrival {
    CellSet::Index index;
    Length length;
  };
  struct Lane {
    CellSet unqueued;
    Length move_length;
    std::deque<Arrival> queue{};

    [[nodiscard]] std::uint64_t next_weight() const {
      return queue.empty() ? UINT64_MAX : queue.front().length.weight();
    }
  };
  const CellSet open(grid);
  CellSet unreached = open;
  Lane straight{open, rules.length_of(right)};
  Lane diagonal{open, rules.length_of(down_right)};

  for (const Cell origin : origins) straight.queue.push_back({open.index_of(origin), Length{}});
  while (!straight.queue.empty() || !diagonal.queue.empty()) {
    Lane& cheaper = straight.next_weight() <= diagonal.next_weight() ? straight : diagonal;
    const Arrival here = cheaper.queue.front();
    cheaper.queue.pop_front();
    if (!unreached.take(here.index)) continue;
    if (!go_on(open.cell_of(here.index), here.length)) return;
    if (!is_worth_leaving(open.cell_of(here.index), here.length)) continue;

    const auto towards = [&](Direction move) { return here.index + open.offset_of(steps[move]); };
    const auto offer = [&](Lane& lane, Direction move) {
      if (unreached.has(towards(move)) && lane.unqueued.take(towards(move))) {
        lane.queue.push_back({towards(move), here.length + lane.move_length});
      }
    };
    const auto is_open = [&](Cell offset) { return open.has(here.index + open.offset_of(offset)); };
#pragma GCC unroll 4
    for (Direction move = 0; move < 4; ++move) offer(straight, move);
#pragma GCC unroll 4
    for (Direction move = 4; move < 8; ++move) {
      if (clears_corners(rules, steps[move], is_open)) offer(diagonal, move);
    }
  }
}

/// Calls `go_on(cell, length)` for each cell until it returns false. The flood may pass over what
/// lies beyond a cell that is not worth leaving.
template <class Visitor, class Filter>
void flood(const Grid& grid, Rules rules, std::span<const Cell> origins, Visitor go_on,
           Filter is_worth_leaving) {
  if (rules.neighbours == Moves::eight)
    return spread_diagonally(grid, rules, origins, go_on, is_worth_leaving);
  StraightFlood(grid).spread(origins, [go_on](Cell cell, std::uint32_t moves) {
    return go_on(cell, Length{moves, 0});
  });
}

}  // namespace mazemark
