// Floods reach cells in order of cost and keep no parents, so they need a few bits a cell.
#pragma once

#include <algorithm>
#include <bit>
#include <deque>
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
    const bool was_there = has(index);
    words_[index / 64] &= ~(1ULL << index % 64);
    return was_there;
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
    const CellSet::Index below = unreached_.offset_of(steps[down]);
    level_.assign(1, unreached_.index_of(origin));
    unreached_.take(level_[0]);
    std::size_t level_size = 1;
    for (std::uint32_t moves = 0; level_size > 0; ++moves) {
      if (next_.size() < 4 * level_size) next_.resize(8 * level_size);
      std::size_t next_size = 0;
      for (const CellSet::Index index : std::span(level_).first(level_size)) {
        if (!go_on(unreached_.cell_of(index), moves)) return;
        for (const CellSet::Index neighbour :
             {index + 1, index + below, index - 1, index - below}) {
          next_[next_size] = neighbour;
          next_size += unreached_.take(neighbour) ? 1 : 0;
        }
      }
      level_.swap(next_);
      level_size = next_size;
    }
  }

 private:
  CellSet unreached_;
  std::vector<CellSet::Index> level_;
  std::vector<CellSet::Index> next_;
};

/// This floods with eight moves. Arrivals by one kind of move are already in order of cost, so two
/// queues do the work of Dijkstra's heap, and a cell need enter each only once.
template <class Visitor, class Filter>
void spread_diagonally(const Grid& grid, Rules rules, Cell origin, Visitor go_on,
                       Filter is_worth_leaving) {
  struct Arrival {
    CellSet::Index index;
    Cost cost;
  };
  struct Lane {
    CellSet unqueued;
    std::deque<Arrival> queue{};

    [[nodiscard]] std::uint64_t next_weight() const {
      return queue.empty() ? UINT64_MAX : queue.front().cost.weight();
    }
  };
  const CellSet open(grid);
  CellSet unreached = open;
  Lane straight{open};
  Lane diagonal{open};

  straight.queue.push_back({open.index_of(origin), Cost{}});
  while (!straight.queue.empty() || !diagonal.queue.empty()) {
    Lane& cheaper = straight.next_weight() <= diagonal.next_weight() ? straight : diagonal;
    const Arrival here = cheaper.queue.front();
    cheaper.queue.pop_front();
    if (!unreached.take(here.index)) continue;
    if (!go_on(open.cell_of(here.index), here.cost)) return;
    if (!is_worth_leaving(open.cell_of(here.index), here.cost)) continue;

    const auto towards = [&](Direction move) { return here.index + open.offset_of(steps[move]); };
    const auto offer = [&](Lane& lane, Direction move) {
      if (unreached.has(towards(move)) && lane.unqueued.take(towards(move))) {
        lane.queue.push_back({towards(move), here.cost + rules.cost_of(move)});
      }
    };
    const auto is_open = [&](Cell offset) { return open.has(here.index + open.offset_of(offset)); };
    for (Direction move = 0; move < 4; ++move) offer(straight, move);
    for (Direction move = 4; move < 8; ++move) {
      if (clears_corners(rules, steps[move], is_open)) offer(diagonal, move);
    }
  }
}

/// Calls `go_on(cell, cost)` for each cell until it returns false. The flood may pass over what
/// lies beyond a cell that is not worth leaving.
template <class Visitor, class Filter>
void flood(const Grid& grid, Rules rules, Cell origin, Visitor go_on, Filter is_worth_leaving) {
  if (rules.neighbours == Moves::eight)
    return spread_diagonally(grid, rules, origin, go_on, is_worth_leaving);
  StraightFlood(grid).spread(origin, [&](Cell cell, std::uint32_t moves) {
    return go_on(cell, Cost{moves, 0});
  });
}

}  // namespace mazemark
