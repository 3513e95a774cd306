// Containers in scratch memory that remember their largest size.
#pragma once

#include <algorithm>
#include <span>

#include "mazemark/solver.hpp"

namespace mazemark::solvers {

inline constexpr std::size_t first_capacity = 1024;

template <class T>
class Stack {
 public:
  explicit Stack(Scratch& scratch, Scratch::Use use = Scratch::Use::trail)
      : scratch_(scratch), use_(use), items_(scratch.get<T>(use, first_capacity)) {}

  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t peak() const { return peak_; }
  [[nodiscard]] std::span<const T> items() const { return {items_, size_}; }
  [[nodiscard]] T& top() { return items_[size_ - 1]; }
  T& operator[](std::size_t index) { return items_[index]; }

  T pop() { return items_[--size_]; }
  void push(T item) { push_if(true, item); }
  /// Whether the item is wanted costs no branch.
  void push_if(bool wanted, T item) {
    items_[size_] = item;
    size_ += static_cast<std::size_t>(wanted);
    peak_ = std::max(peak_, size_);
    if (size_ == capacity_) [[unlikely]] {
      capacity_ *= 2;
      items_ = scratch_.get<T>(use_, capacity_, size_);
    }
  }

 private:
  Scratch& scratch_;
  Scratch::Use use_;
  T* items_;
  std::size_t size_ = 0;
  std::size_t peak_ = 0;
  std::size_t capacity_ = first_capacity;
};

/// Call `settle` after every burst of up to eight pushes.
template <class T>
class RingQueue {
 public:
  explicit RingQueue(Scratch& scratch, Scratch::Use use = Scratch::Use::frontier)
      : scratch_(scratch), use_(use), items_(scratch.get<T>(use, first_capacity)) {}

  [[nodiscard]] bool empty() const { return head_ == tail_; }
  [[nodiscard]] std::size_t size() const { return tail_ - head_; }
  [[nodiscard]] std::size_t peak() const { return peak_; }
  [[nodiscard]] std::size_t pushed() const { return tail_; }
  [[nodiscard]] std::size_t popped() const { return head_; }
  [[nodiscard]] T front() const { return items_[head_ & mask_]; }

  T pop() { return items_[head_++ & mask_]; }
  /// This has no branch to mispredict.
  void push_if(bool wanted, T item) {
    items_[tail_ & mask_] = item;
    tail_ += static_cast<std::size_t>(wanted);
  }
  void push(T item) { push_if(true, item); }

  void settle() {
    if (size() <= peak_) [[likely]]
      return;
    peak_ = size();
    if (peak_ + 8 <= mask_) return;
    // With the old ring laid out twice, every item is where the wider mask looks for it.
    const std::size_t capacity = mask_ + 1;
    items_ = scratch_.get<T>(use_, 2 * capacity, capacity);
    std::copy_n(items_, capacity, items_ + capacity);
    mask_ = 2 * capacity - 1;
  }

 private:
  Scratch& scratch_;
  Scratch::Use use_;
  T* items_;
  std::size_t head_ = 0;
  std::size_t tail_ = 0;
  std::size_t peak_ = 0;
  std::size_t mask_ = first_capacity - 1;
};

}  // namespace mazemark::solvers
