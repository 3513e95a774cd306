#pragma once

#include "mazemark/search/distance.hpp"
#include "mazemark/search/frontiers.hpp"
#include "mazemark/search/search_grid.hpp"

namespace mazemark::solvers {

/// A binary heap. The lowest key leaves first, and of equal keys the newest.
template <class Key>
class KeyedHeap {
 public:
  explicit KeyedHeap(Scratch& scratch, Scratch::Use use = Scratch::Use::frontier)
      : entries_(scratch, use) {}

  [[nodiscard]] bool empty() const { return entries_.empty(); }
  [[nodiscard]] std::size_t size() const { return entries_.size(); }
  [[nodiscard]] Key lowest_key() const { return parts_of(entries_.items()[0]).first; }
  [[nodiscard]] std::size_t peak() const { return entries_.peak(); }

  void start(Node node, Key key) { push(node, key); }
  void push(Node node, Key key) {
    const Entry entry = entry_of(key, std::uint64_t{--youth_} << 32U | index_of(node));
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
    return static_cast<Node>(parts_of(top).second);
  }

 private:
  /// The key comes before the age and the node. Where all fit in one number, one comparison orders
  /// two entries.
  using Parts = std::pair<Key, std::uint64_t>;
  static constexpr bool is_packed = std::is_same_v<Key, Weight>;
  using Entry = std::conditional_t<is_packed, __uint128_t, Parts>;

  static Entry entry_of(Key key, std::uint64_t rest) {
    if constexpr (is_packed)
      return Entry{key} << 64U | rest;
    else
      return {key, rest};
  }
  static Parts parts_of(Entry entry) {
    if constexpr (is_packed)
      return {static_cast<Weight>(entry >> 64U), static_cast<std::uint64_t>(entry)};
    else
      return entry;
  }

  void lift(std::size_t gap, Entry entry) {
    for (; gap > 0 && entry < entries_[(gap - 1) / 2]; gap = (gap - 1) / 2)
      entries_[gap] = entries_[(gap - 1) / 2];
    entries_[gap] = entry;
  }

  Stack<Entry> entries_;
  std::uint32_t youth_ = 0;
};

using Heap = KeyedHeap<Weight>;

}  // namespace mazemark::solvers
