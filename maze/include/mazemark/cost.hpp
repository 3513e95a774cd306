#pragma once

#include <cstdint>
#include <numbers>

namespace mazemark {

/// Searches add whole numbers, so nothing drifts. The ratio of these two is a convergent of √2
/// whose denominator exceeds any path's moves, so sums of them sort exactly as the true costs do.
inline constexpr std::uint64_t straight_weight = 1'311'738'121;
inline constexpr std::uint64_t diagonal_weight = 1'855'077'841;

/// The exact cost of a path: `straight` + `diagonal` × √2. As √2 is irrational, equal costs have
/// equal parts.
struct Cost {
  std::uint32_t straight = 0;
  std::uint32_t diagonal = 0;

  [[nodiscard]] constexpr double value() const { return straight + diagonal * std::numbers::sqrt2; }
  [[nodiscard]] constexpr std::uint64_t weight() const {
    return straight * straight_weight + diagonal * diagonal_weight;
  }
  friend constexpr Cost operator+(Cost a, Cost b) {
    return {a.straight + b.straight, a.diagonal + b.diagonal};
  }
  friend constexpr Cost operator*(Cost cost, std::uint32_t times) {
    return {cost.straight * times, cost.diagonal * times};
  }
  friend constexpr bool operator==(Cost, Cost) = default;
};

}  // namespace mazemark
