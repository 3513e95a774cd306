#pragma once

#include <cstdint>
#include <numbers>
#include <string>

#include "mazemark/cell.hpp"

namespace mazemark {

/// Searches add whole numbers, so nothing drifts. The ratio of these two is a convergent of √2
/// whose denominator exceeds any path's moves, so sums of them sort exactly as the true costs do.
inline constexpr std::uint64_t straight_weight = 1'311'738'121;
inline constexpr std::uint64_t diagonal_weight = 1'855'077'841;

/// The exact cost of a path. As √2 is irrational, equal costs have equal counts.
struct Cost {
  std::uint32_t straight = 0;
  std::uint32_t diagonal = 0;

  [[nodiscard]] constexpr double value() const { return straight + diagonal * std::numbers::sqrt2; }
  [[nodiscard]] constexpr std::uint64_t weight() const {
    return straight * straight_weight + diagonal * diagonal_weight;
  }
  [[nodiscard]] constexpr Cost after(Direction move) const {
    return is_diagonal(move) ? Cost{straight, diagonal + 1} : Cost{straight + 1, diagonal};
  }
  friend constexpr bool operator==(Cost, Cost) = default;
};

/// A whole number with four moves, eight decimals with eight.
std::string to_string(Cost cost, Moves moves);

}  // namespace mazemark
