#pragma once

#include <bit>
#include <utility>

#include "mazemark/search/heap.hpp"
#include "mazemark/terrain.hpp"

namespace mazemark::solvers {

/// A calendar queue (Brown, 1988) for costs on terrain. Entries leave just as from a Heap: the
/// lowest key first, and of equal keys the newest. The keys just above the last one popped lie in
/// a ring of short sorted lists, and those that are far off or crowded wait in a Heap.
class CalendarQueue {
 public:
  CalendarQueue(Scratch& scratch, const Terrain& terrain)
      : count_(lists_for(terrain)),
        per_key_(static_cast<double>(count_) / (3 * std::min(terrain.most(), 32 * terrain.low()))),
        heads_(scratch.get<Index>(Scratch::nth_frontier(1), count_)),
        used_(scratch.get<std::uint64_t>(Scratch::nth_frontier(2), count_ / 64)),
        entries_(scratch, Scratch::nth_frontier(3)),
        heap_(scratch) {
    std::fill_n(used_, count_ / 64, 0);
    entries_.push({Terrain::wall, Node{}, none});
  }

  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] std::size_t peak() const { return peak_; }

  void start(Node node, double key) {
    current_ = number_of(key);
    push(node, key);
  }

  [[gnu::always_inline]] void push(Node node, double key) {
    peak_ = std::max(peak_, ++size_);
    const std::int64_t number = std::max(number_of(key), current_);
    if (number >= current_ + count_) [[unlikely]]
      return heap_.push(node, key_of(key));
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

  Node pop() {
    if (size_-- == heap_.size()) [[unlikely]] {
      current_ = number_of(std::bit_cast<double>(heap_.lowest_key()));
      return heap_.pop();
    }
    const std::size_t list = advance();
    const Index own = heads_[list];
    const Entry entry = entries_[own];
    // Of equal keys, those in the ring are the newer.
    if (!heap_.empty() && heap_.lowest_key() < key_of(entry.key)) [[unlikely]]
      return heap_.pop();
    heads_[list] = entry.next;
    used_[list / 64] ^= static_cast<std::uint64_t>(entry.next == none) << list % 64;
    release(own);
    return entry.node;
  }

 private:
  using Index = std::uint32_t;
  struct Entry {
    double key;
    Node node;
    Index next;
  };
  /// Every list ends with this entry, whose key is above all others.
  static constexpr Index none = 0;
  static constexpr int longest_walk = 16;

  /// A frontier is a few times as long as the grid is narrow, and most lists should be empty.
  static std::int64_t lists_for(const Terrain& terrain) {
    const std::size_t width = terrain.stride();
    const std::size_t narrow = std::min(width, terrain.with_rim().size() / width);
    return static_cast<std::int64_t>(std::bit_ceil(32 * narrow));
  }

  [[nodiscard]] std::int64_t number_of(double key) const {
    return static_cast<std::int64_t>(std::min(key * per_key_, 0x1p62));
  }

  /// Makes the first list with entries the current one.
  std::size_t advance() {
    for (;; current_ = (current_ | 63) + 1) {
      const std::size_t list = current_ & (count_ - 1);
      if (const std::uint64_t ahead = used_[list / 64] >> list % 64; ahead != 0) {
        current_ += std::countr_zero(ahead);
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
      heap_.push(entries_[turned].node, key_of(entries_[turned].key));
      release(std::exchange(turned, entries_[turned].next));
    }
    used_[list / 64] ^= 1ULL << list % 64;
  }

  std::int64_t count_;
  double per_key_;
  Index* heads_;
  /// Each list has a bit here. Its head means nothing unless that is set.
  std::uint64_t* used_;
  Stack<Entry> entries_;
  Heap heap_;
  Index free_ = none;
  std::int64_t current_ = 0;
  std::size_t size_ = 0;
  std::size_t peak_ = 0;
};

}  // namespace mazemark::solvers
