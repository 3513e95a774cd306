#pragma once

#include "mazemark/search/distance.hpp"
#include "mazemark/search/frontiers.hpp"
#include "mazemark/search/search_grid.hpp"

namespace mazemark::solvers {

/// A binary heap. The lowest key leaves first, and of equal keys the newest.
class Heap {
 public:
  explicit Heap(Scratch& scratch, Scratch::Use use = Scratch::Use::frontier)
      : entries_(scratch, use) {}

  [[nodiscard]] bool empty() const { return entries_.empty(); }
  [[nodiscard]] std::size_t size() const { return entries_.size(); }
  [[nodiscard]] Weight lowest_key() const {
    return static_cast<Weight>(entries_.items()[0] >> 64U);
  }
  [[nodiscard]] std::size_t peak() const { return entries_.peak(); }

  void start(Node node, Weight key) { push(node, key); }
  void push(Node node, Weight key) {
    const Entry entry = Entry{key} << 64U | (std::uint64_t{--youth_} << 32U | index_of(node));
    entries_.push(entry);
    lift(entries_.size() - 1, entry);
  }

  /// A cost on terrain would lose its fraction. Give its `key_of`.
  void push(Node node, std::floating_point auto key) = delete;

  Node pop() {
    const Entry top = entries_[0];
    const Entry last = entries_.pop();
    // Sinking the gap to the bottom first (Floyd) needs no branch on which child is smaller.
    std::size_t gap = 0;
    for (std::size_t child = 1; child < entries_.size(); child = 2 * gap + 1) {
      child += static_cast<std::size_t>(entries_[child + 1] < entries_[child]);
      entries_[gap] = entries_[child];
      gap = child;
    }
    lift(gap, last);
    return static_cast<Node>(top);
  }

 private:
  /// Key, age and node, so that one comparison orders two entries.
  using Entry = __uint128_t;

  void lift(std::size_t gap, Entry entry) {
    for (; gap > 0 && entry < entries_[(gap - 1) / 2]; gap = (gap - 1) / 2)
      entries_[gap] = entries_[(gap - 1) / 2];
    entries_[gap] = entry;
  }

  Stack<Entry> entries_;
  std::uint32_t youth_ = 0;
};

}  // namespace mazemark::solvers
