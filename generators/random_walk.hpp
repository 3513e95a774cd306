#pragma once

#include "mazemark/rooms.hpp"

namespace mazemark::generators {

/// Covering a strip by random walk takes time in the square of its length.
inline constexpr std::uint64_t longest_walkable_side = 1U << 16U;

/// Uniform directions, 32 from each draw.
class Compass {
 public:
  explicit Compass(Random& random) : random_(random) {}

  Direction spin() {
    if (spins_left_ == 0) {
      bits_ = random_.next();
      spins_left_ = 32;
    }
    --spins_left_;
    bits_ = std::rotr(bits_, 2);
    return bits_ % 4;
  }

 private:
  Random& random_;
  std::uint64_t bits_ = 0;
  unsigned spins_left_ = 0;
};

}  // namespace mazemark::generators
