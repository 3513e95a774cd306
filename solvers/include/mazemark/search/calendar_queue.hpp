#pragma once

#include <bit>
#include <utility>

#include "mazemark/search/heap.hpp"

namespace mazemark::solvers {

/// Keys are expected up to `rise` above the lowest one, which may later sink by `fall` in all.
/// Other keys are only slower.
struct KeySpan {
  double rise = 0;
  double fall = 0;
};

/// A calendar queue (Brown, 1988). Entries leave just as from a Heap: the lowest key first, then
/// any lowest tie, and then the newest. The keys near the lowest lie in a ring of short sorted
/// lists, and those that are far off or crowded wait in a heap.
template <class Amount, bool HasTies = false>
class CalendarQueue {
 public:
  CalendarQueue(Scratch& scratch, Size grid, KeySpan span)
      : count_(lists_for(grid, span)),
        per_key_(static_cast<double>(count_) / (span.rise + span.fall)),
        slack_(static_cast<std::int64_t>(span.fall * per_key_)),
        heads_(scratch.get<Index>(Scratch::nth_frontier(1), count_)),
        used_(scratch.get<std::uint64_t>(Scratch::nth_frontier(2), count_ / 64)),
        entries_(scratch, Scratch::nth_frontier(3)),
        heap_(scratch) {
    std::fill_n(used_, count_ / 64, 0);
    entries_.push({~Key{0}, Node{}, none});
  }

  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t peak() const { return peak_; }

  void start(Node node, Amount amount, Weight tie = 0) {
    restart_at(amount);
    push(node, amount, tie);
  }

  [[gnu::always_inline]] void push(Node node, Amount amount, Weight tie = 0) {
    peak_ = std::max(peak_, ++size_);
    const Key key =
        HasTies ? static_cast<Key>(__uint128_t{key_of(amount)} << 64U | tie) : key_of(amount);
    const std::int64_t number = std::max(number_of(amount), first_);
    if (number >= first_ + count_) [[unlikely]]
      return heap_.push(node, key);
    current_ = std::min(current_, number);
    const std::size_t list = number & (count_ - 1);
    const Index own = take_free_entry();
    Index* link = &heads_[list];
    *link &= -static_cast<Index>(used_[list / 64] >> list % 64 & 1U);
    used_[list / 64] |= 1ULL << list % 64;
    int passed = 0;
    for (; entries_[*link].key < key; ++passed) link = &entries_[*link].next;
    entries_[own] = {key, node, *link};
    *link = own;
    if (passed > longest_walk) [[unlikely]]
      move_to_heap(list);
  }

  Node pop() { return pop_with_key().first; }

  [[gnu::always_inline]] std::pair<Node, Amount> pop_with_key() {
    if (size_-- == heap_.size()) [[unlikely]] {
      restart_at(amount_of(heap_.lowest_key()));
      return pop_from_heap();
    }
    const std::size_t list = advance();
    const Index own = heads_[list];
    const Entry entry = entries_[own];
    // Of equal keys, those in the ring are the newer.
    if (!heap_.empty() && heap_.lowest_key() < entry.key) [[unlikely]]
      return pop_from_heap();
    heads_[list] = entry.next;
    used_[list / 64] ^= static_cast<std::uint64_t>(entry.next == none) << list % 64;
    release(own);
    return {entry.node, amount_of(entry.key)};
  }

  /// Tells an empty queue what its lowest key will be.
  void restart_at(Amount lowest) {
    current_ = number_of(lowest);
    first_ = current_ - slack_;
  }

 private:
  using Index = std::uint32_t;
  using Key = std::conditional_t<HasTies, __uint128_t, Weight>;
  struct Entry {
    Key key;
    Node node;
    Index next;
  };
  /// Every list ends with this entry, whose key is above all others.
  static constexpr Index none = 0;
  static constexpr int longest_walk = 16;

  /// A frontier is a few times as long as the grid is narrow, and most lists should be empty.
  static std::int64_t lists_for(Size grid, KeySpan span) {
    // Flat ground has few different keys at a time, so more lists would only lengthen the scans.
    const bool has_few_keys = std::is_integral_v<Amount> && span.fall < span.rise;
    const unsigned narrow = std::min({grid.width, grid.height, has_few_keys ? 32 : INT32_MAX});
    return static_cast<std::int64_t>(std::bit_ceil(32 * std::max(narrow, 2U)));
  }

  [[nodiscard]] std::int64_t number_of(Amount amount) const {
    // A signed number is the quicker to convert.
    using Signed = std::conditional_t<std::is_integral_v<Amount>, std::int64_t, double>;
    const auto value = static_cast<double>(static_cast<Signed>(amount));
    return static_cast<std::int64_t>(std::min(value * per_key_, 0x1p62));
  }

  static Amount amount_of(Key key) {
    return std::bit_cast<Amount>(static_cast<Weight>(key >> (HasTies ? 64U : 0U)));
  }

  std::pair<Node, Amount> pop_from_heap() {
    const Amount amount = amount_of(heap_.lowest_key());
    return {heap_.pop(), amount};
  }

  /// Makes the first list with entries the current one.
  std::size_t advance() {
    for (;; current_ = (current_ | 63) + 1) {
      const std::size_t list = current_ & (count_ - 1);
      if (const std::uint64_t ahead = used_[list / 64] >> list % 64; ahead != 0) {
        current_ += std::countr_zero(ahead);
        first_ = std::max(first_, current_ - slack_);
        return list + std::countr_zero(ahead);
      }
    }
  }

  Index take_free_entry() {
    if (free_ != none) return std::exchange(free_, entries_[free_].next);
    entries_.push({});
    return entries_.size() - 1;
  }

  void release(Index entry) { entries_[entry].next = std::exchange(free_, entry); }

  [[gnu::cold]] void move_to_heap(std::size_t list) {
    // The heap must meet the older of equal keys first, so the list is turned round.
    Index turned = none;
    for (Index at = heads_[list]; at != none;)
      at = std::exchange(entries_[at].next, std::exchange(turned, at));
    while (turned != none) {
      heap_.push(entries_[turned].node, entries_[turned].key);
      release(std::exchange(turned, entries_[turned].next));
    }
    used_[list / 64] ^= 1ULL << list % 64;
  }

  std::int64_t count_;
  double per_key_;
  std::int64_t slack_;
  Index* heads_;
  /// Each list has a bit here. Its head means nothing unless that is set.
  std::uint64_t* used_;
  Stack<Entry> entries_;
  KeyedHeap<Key> heap_;
  Index free_ = none;
  /// The ring starts with the first of these lists, and none before the second has an entry.
  std::int64_t first_ = 0;
  std::int64_t current_ = 0;
  std::size_t size_ = 0;
  std::size_t peak_ = 0;
};

}  // namespace mazemark::solvers
