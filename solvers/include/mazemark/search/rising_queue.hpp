#pragma once

#include <utility>

#include "mazemark/search/distance.hpp"
#include "mazemark/search/frontiers.hpp"
#include "mazemark/search/search_grid.hpp"

namespace mazemark::solvers {

/// A priority queue for keys that exceed the last one popped by one of a few fixed amounts.
/// Entries that rose by the same amount arrive already sorted, so a plain queue for each amount
/// does the work of a heap. Of equal keys, the newest that did not rise leaves first; then the
/// smallest rise; then the oldest.
class RisingQueue {
 public:
  explicit RisingQueue(Scratch& scratch)
      : level_(scratch), lanes_(make_lanes(scratch, std::make_index_sequence<lane_count>{})) {}

  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] std::size_t peak() const { return peak_; }

  void start(Node node, Weight key) {
    key_ = key;
    push(node, key);
  }

  void push(Node node, Weight key) {
    const Weight rise = key - key_;
    peak_ = std::max(peak_, ++size_);
    if (rise == 0) return level_.push(node);
    RingQueue<Entry>& lane = lanes_[lane_of(rise)];
    lane.push({key, node});
    lane.settle();
  }

  Node pop() {
    --size_;
    if (!level_.empty()) return level_.pop();
    RingQueue<Entry>* lowest = lanes_.data();
    key_ = UINT64_MAX;
    for (RingQueue<Entry>& lane : lanes_) {
      const Weight key = lane.empty() ? UINT64_MAX : lane.front().key;
      lowest = key < key_ ? &lane : lowest;
      key_ = std::min(key, key_);
    }
    return lowest->pop().node;
  }

 private:
  struct Entry {
    Weight key;
    Node node;
  };
  static constexpr std::size_t lane_count = 5;

  /// One move raises A*'s key by 2−√2, 2√2−2, √2, 2 or 2√2, and Dijkstra's by 1 or √2. Counted
  /// in whole lane widths those are 1, 2, 3, 4 and 6, and 2 and 3. Where every move costs
  /// 1, a key rises by 1 or 2.
  static std::size_t lane_of(Weight rise) {
    constexpr Weight lane_width = 1U << 29U;
    return std::min<std::size_t>(rise / lane_width, lane_count) - 1;
  }

  template <std::size_t... Lane>
  static std::array<RingQueue<Entry>, lane_count> make_lanes(
      Scratch& scratch, std::index_sequence<Lane...> /*lanes*/) {
    return {RingQueue<Entry>(scratch, Scratch::nth_frontier(Lane))...};
  }

  Stack<Node> level_;
  std::array<RingQueue<Entry>, lane_count> lanes_;
  Weight key_ = 0;
  std::size_t size_ = 0;
  std::size_t peak_ = 0;
};

}  // namespace mazemark::solvers
