// Noise whose density is drawn anew for each maze. A word of cells is a hash of its place, so that
// all the words of a small maze can be made at once, in vector registers.
#pragma once

#include "mazemark/generator.hpp"

namespace mazemark {

class SpreadNoise {
 public:
  SpreadNoise() = default;
  SpreadNoise(double density, Random& random)
      // Rounding up or down by chance keeps the mean density exact.
      : level_(static_cast<std::uint32_t>(density * levels + random.fraction())),
        key_(random.next()) {}

  /// The open cells among 32. Each has a random number of eight bits, a bit from each plane, and
  /// is a wall if that is below the level.
  [[nodiscard, gnu::always_inline]] std::uint32_t open_cells(std::uint32_t word) const {
    std::uint32_t walls = 0;
#pragma GCC unroll 8
    for (unsigned plane = 0; plane < planes; ++plane) {
      const std::uint32_t bits = hash(word * planes + plane);
      walls = (walls & bits) | ((walls | bits) & -(level_ >> plane & 1U));
    }
    return ~walls & -static_cast<std::uint32_t>(level_ < levels);
  }

  [[nodiscard]] Grid grid(Size size) const {
    Grid grid(size);
    const std::uint32_t height = size.height;
    for (std::uint32_t row = 0; row < height; ++row) {
      std::uint32_t word = row;
      for (std::uint64_t& cells : grid.row(static_cast<int>(row))) {
        cells = open_cells(word) | std::uint64_t{open_cells(word + height)} << 32U;
        word += 2 * height;
      }
      grid.row(static_cast<int>(row)).back() &= grid.last_word_mask();
    }
    return grid;
  }

 private:
  static constexpr unsigned planes = 8;
  static constexpr unsigned levels = 1U << planes;

  /// This is Wellons's lowbias32, with one half of the key before each multiplication.
  [[nodiscard, gnu::always_inline]] std::uint32_t hash(std::uint32_t place) const {
    std::uint32_t bits = place * 0x9E3779B9U + static_cast<std::uint32_t>(key_);
    bits = (bits ^ bits >> 16U) * 0x7FEB352DU;
    bits = (bits ^ bits >> 15U ^ static_cast<std::uint32_t>(key_ >> 32U)) * 0x846CA68BU;
    return bits ^ bits >> 16U;
  }

  std::uint32_t level_ = 0;
  std::uint64_t key_ = 0;
};

inline constexpr int longest_screened_side = 32;

/// This is the work of a Screen. It draws the endpoints as `place_endpoints` does.
std::size_t count_too_short(std::span<const SpreadNoise, draws_screened> noises, Size size,
                            std::span<Random> randoms, std::uint32_t moves);

}  // namespace mazemark
