#pragma once

#include "mazemark/search/frontiers.hpp"

namespace mazemark::solvers {

/// A label for each node, all zero at first. Only those that a search touches cost it any time.
template <class Label>
class Labels {
 public:
  Labels(Scratch& scratch, std::size_t count)
      : labels_(scratch.zeroed<Label>(count)), touched_(scratch) {}
  Labels(const Labels&) = delete;
  Labels& operator=(const Labels&) = delete;
  ~Labels() {
    for (const std::uint32_t index : touched_.items()) labels_[index] = Label{};
  }

  Label& operator[](std::size_t index) const { return labels_[index]; }
  /// This must be called once for each label, before it is first written.
  void touch(std::size_t index) { touched_.push(static_cast<std::uint32_t>(index)); }
  [[nodiscard]] std::uint64_t touched() const { return touched_.size(); }

 private:
  Label* labels_;
  Stack<std::uint32_t> touched_;
};

}  // namespace mazemark::solvers
