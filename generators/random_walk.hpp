#pragma once

#include "mazemark/rooms.hpp"

namespace mazemark::generators {

/// Covering a strip by random walk takes time in the square of its length.
inline constexpr std::uint64_t longest_walkable_side = 1U << 16U;

/// Gives uniform directions, 32 from each draw.
class RandomDirections {
 public:
  explicit RandomDirections(Random& random) : random_(random) {}

  Direction next() {
    if (directions_left_ == 0) {
      bits_ = random_.next();
      directions_left_ = 32;
    }
    --directions_left_;
    bits_ = std::rotr(bits_, 2);
    return bits_ % 4;
  }

 private:
  Random& random_;
  std::uint64_t bits_ = 0;
  unsigned directions_left_ = 0;
};

}  // namespace mazemark::generators
