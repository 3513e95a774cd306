#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

namespace mazemark {

/// xoshiro256** (Blackman and Vigna, 2021) with draws of our own: the standard library's
/// distributions differ between vendors. Never put two draws in one argument list, as compilers
/// order them differently.
class Random {
 public:
  explicit Random(std::uint64_t seed = 0) {
    for (std::uint64_t& word : state_) {
      word = scramble(seed);
      seed += golden_gamma;
    }
  }

  /// SplitMix64's step: a bijection under which near values land far apart.
  static constexpr std::uint64_t scramble(std::uint64_t value) {
    value += golden_gamma;
    value = (value ^ (value >> 30U)) * 0xBF58476D1CE4E5B9;
    value = (value ^ (value >> 27U)) * 0x94D049BB133111EB;
    return value ^ (value >> 31U);
  }

  std::uint64_t next() {
    const std::uint64_t result = std::rotl(state_[1] * 5, 7) * 9;
    const std::uint64_t shifted = state_[1] << 17U;
    state_[2] ^= state_[0];
    state_[3] ^= state_[1];
    state_[1] ^= state_[2];
    state_[0] ^= state_[3];
    state_[2] ^= shifted;
    state_[3] = std::rotl(state_[3], 45);
    return result;
  }

  /// Uniform in [0, bound), by Lemire's method (2019).
  std::uint32_t below(std::uint32_t bound) {
    while (true) {
      const std::uint64_t product = (next() >> 32U) * bound;
      const auto low = static_cast<std::uint32_t>(product);
      if (low >= bound || low >= -bound % bound) return product >> 32U;
    }
  }

  /// Uniform in [0, 1).
  double fraction() { return static_cast<double>(next() >> 11U) * 0x1p-53; }

  bool coin() { return (next() >> 63U) != 0; }

  /// A word whose bits are each set with this probability. It compares 64 random fractions with
  /// the probability at once, a binary place at a time, which takes about seven draws.
  std::uint64_t bits(double probability) {
    if (probability >= 1) return ~0ULL;
    std::uint64_t smaller = 0;
    std::uint64_t undecided = ~0ULL;
    auto places = static_cast<std::uint64_t>(probability * 0x1p64);
    for (; undecided != 0 && places != 0; places <<= 1U) {
      const std::uint64_t ones = -(places >> 63U);
      const std::uint64_t differs = next() & undecided;
      smaller |= differs & ones;
      undecided ^= differs;
    }
    return smaller;
  }

  /// Removes and returns a random element.
  template <class T>
  T take_from(std::vector<T>& bag) {
    T taken = std::exchange(bag[below(bag.size())], bag.back());
    bag.pop_back();
    return taken;
  }

 private:
  static constexpr std::uint64_t golden_gamma = 0x9E3779B97F4A7C15;
  std::array<std::uint64_t, 4> state_{};
};

}  // namespace mazemark
