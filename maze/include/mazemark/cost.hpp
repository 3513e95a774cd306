#pragma once

#include <compare>
#include <cstdint>
#include <numbers>

namespace mazemark {

/// On flat ground, searches add whole numbers, so nothing drifts. The ratio of these two is a
/// convergent of √2 whose denominator exceeds any path's moves, so sums of them sort exactly as the
/// true lengths do.
inline constexpr std::uint64_t straight_weight = 1'311'738'121;
inline constexpr std::uint64_t diagonal_weight = 1'855'077'841;

/// The exact length of a path: `straight` + `diagonal` × √2. As √2 is irrational, equal lengths
/// have equal parts.
struct Length {
  std::uint32_t straight = 0;
  std::uint32_t diagonal = 0;

  [[nodiscard]] constexpr double value() const { return straight + diagonal * std::numbers::sqrt2; }
  [[nodiscard]] constexpr std::uint64_t weight() const {
    return straight * straight_weight + diagonal * diagonal_weight;
  }
  friend constexpr Length operator+(Length a, Length b) {
    return {a.straight + b.straight, a.diagonal + b.diagonal};
  }
  friend constexpr Length operator*(Length length, std::uint32_t times) {
    return {length.straight * times, length.diagonal * times};
  }
  friend constexpr bool operator==(Length, Length) = default;
};

/// What a path costs. On flat ground that is its length.
class Cost {
 public:
  constexpr explicit Cost(double value = 0) : value_(value) {}
  constexpr Cost(Length length) : value_(length.value()) {}

  [[nodiscard]] constexpr double value() const { return value_; }
  friend constexpr auto operator<=>(Cost, Cost) = default;

 private:
  double value_;
};

/// A grid has no costs, or has whole ones, or has others too. Each kind takes in those before it.
enum class Ground : std::uint8_t { flat, whole, real };

}  // namespace mazemark
