#pragma once

#include <unordered_set>

#include "mazemark/source.hpp"

namespace mazemark {

/// Keeps any two mazes of a sweep from having the same walls, however they are turned. It must see
/// them in the source's order, so that which of two twins stays does not depend on the threads.
class Distinct {
 public:
  Distinct(const Source& source, std::stop_token stop) : source_(source), stop_(std::move(stop)) {}

  /// If the maze with this index, redraw count and canonical hash repeats an earlier one, this
  /// gives the maze that takes its place.
  std::optional<Maze> replacement(std::uint64_t index, std::uint64_t redraws, std::uint64_t hash);

 private:
  const Source& source_;
  std::stop_token stop_;
  std::unordered_set<std::uint64_t> seen_;
};

}  // namespace mazemark
