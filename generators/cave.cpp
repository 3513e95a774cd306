// A cellular automaton (after Johnson, Yannakakis and Togelius, 2010). From noise, each round
// turns the cells with the most walls in their 3×3 block to wall. The usual rule fixes that count
// at five, and the density drifts; here it is set anew each round, so that the density holds.
#include <bit>

#include "steps/steps.hpp"

namespace mazemark::generators {
namespace {

constexpr double native_density = 0.42;
constexpr int rounds = 5;

/// Each word has one binary digit of the counts of 64 cells, the lowest digit first.
template <std::size_t Digits>
using Counts = std::array<std::uint64_t, Digits>;

Counts<2> sum_of(std::uint64_t a, std::uint64_t b, std::uint64_t c) {
  return {a ^ b ^ c, (a & b) | (c & (a ^ b))};
}

/// Counts the open cells among each cell and the two beside it.
Counts<2> open_across(const Grid& grid, int row, std::size_t word) {
  if (row < 0 || row >= grid.height()) return {};
  const auto words = grid.row(row);
  const std::uint64_t before = word > 0 ? words[word - 1] >> 63U : 0;
  const std::uint64_t after = word + 1 < words.size() ? words[word + 1] << 63U : 0;
  return sum_of(words[word] << 1U | before, words[word], words[word] >> 1U | after);
}

/// For each number of walls in a 3×3 block, this has the cells with at most so many. Outside counts
/// as wall.
using AtMost = std::array<std::uint64_t, 10>;

[[gnu::always_inline]] inline AtMost survey(const Grid& grid, int row, std::size_t word) {
  const auto above = open_across(grid, row - 1, word);
  const auto level = open_across(grid, row, word);
  const auto below = open_across(grid, row + 1, word);
  const auto [ones, carry] = sum_of(above[0], level[0], below[0]);
  const auto [pairs, double_pairs] = sum_of(above[1], level[1], below[1]);
  const auto [fours, eights] = sum_of(double_pairs, pairs & carry, 0);
  const Counts<4> open{ones, pairs ^ carry, fours, eights};
  const std::uint64_t inside = word + 1 < grid.row(row).size() ? ~0ULL : grid.last_word_mask();
  AtMost at_most{};
  std::uint64_t so_far = 0;
#pragma GCC unroll 10
  for (unsigned walls = 0; walls < at_most.size(); ++walls) {
    std::uint64_t exactly = inside;
    for (unsigned digit = 0; digit < open.size(); ++digit)
      exactly &= ((9 - walls) >> digit & 1U) != 0 ? open[digit] : ~open[digit];
    at_most[walls] = so_far |= exactly;
  }
  return at_most;
}

Grid smoothed(const Grid& grid, std::uint64_t open_cells, Random& random) {
  const std::size_t words = grid.row(0).size();
  std::array<std::uint64_t, 10> with_at_most{};
  for (int row = 0; row < grid.height(); ++row) {
    for (std::size_t word = 0; word < words; ++word) {
      const AtMost cells = survey(grid, row, word);
      for (std::size_t walls = 0; walls < cells.size(); ++walls)
        with_at_most[walls] += std::popcount(cells[walls]);
    }
  }
  const auto threshold = std::ranges::lower_bound(with_at_most, open_cells) - with_at_most.begin();
  const std::uint64_t below = threshold > 0 ? with_at_most[threshold - 1] : 0;

  // Of the cells right on the threshold, as many open as are still needed, chosen at random.
  auto tied = static_cast<std::uint32_t>(with_at_most[threshold] - below);
  std::uint64_t needed = open_cells - below;
  Grid next(grid.size());
  for (int row = 0; row < grid.height(); ++row) {
    for (std::size_t word = 0; word < words; ++word) {
      const AtMost cells = survey(grid, row, word);
      std::uint64_t open = threshold > 0 ? cells[threshold - 1] : 0;
      for (std::uint64_t ties = cells[threshold] ^ open; ties != 0; ties &= ties - 1) {
        const auto opens = static_cast<std::uint64_t>(random.below(tied--) < needed);
        open |= opens << std::countr_zero(ties);
        needed -= opens;
      }
      next.row(row)[word] = open;
    }
  }
  return next;
}

Grid grow(Size size, Density density, Random& random) {
  const double share = density.value_or(native_density);
  Grid grid = scatter_walls(size, share, random);
  for (int round = 0; round < rounds; ++round)
    grid = smoothed(grid, size.cells() - walls_at(share, size), random);
  return grid;
}

}  // namespace

GeneratorKind cave() {
  return {.name = "cave",
          .summary = "noise smoothed by a cellular automaton into caves (native density: 0.42)",
          .layout = Layout::caves,
          .native_density = native_density,
          .make = [](const Arguments&) { return grow; }};
}

}  // namespace mazemark::generators
