#include "mazemark/terrain.hpp"

#include <xxhash.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "mazemark/errors.hpp"

namespace mazemark {
namespace {

/// The reciprocal of a cost must be finite too.
constexpr double least_cost = 1e-300;

/// Wide rows are an odd multiple of 64 bytes, so that a column spreads over all cache sets.
int stride_for(int width) { return width < 63 ? width + 1 : ((width / 8 + 1) | 1) * 8; }

[[noreturn]] void refuse_row(int row, std::span<const double> costs) {
  const auto bad = std::ranges::find_if(costs, [](double cost) { return !(cost >= least_cost); });
  throw InputError("the cost at {} is {}, but a cost must be {}, or inf for a wall",
                   to_string(Cell{row, static_cast<int>(bad - costs.begin())}), *bad,
                   *bad > 0 ? fmt::format("at least {}", least_cost) : "above 0");
}

}  // namespace

void require_room_for_terrain(Size size) {
  if (size.cells() <= Terrain::max_cells) return;
  throw InputError("size {} is past the limit of {} cells for a maze with terrain", to_string(size),
                   Terrain::max_cells);
}

Terrain::Terrain(Grid& grid, const Grid::RowFiller& fill)
    : size_(grid.size()),
      stride_(stride_for(size_.width)),
      count_(index_of({size_.height, size_.width}) + 1) {
  require_room_for_terrain(size_);
  costs_ = std::make_unique_for_overwrite<double[]>(count_);  // NOLINT(*-c-arrays)
  double* out = std::fill_n(costs_.get(), index_of({0, 0}), wall);
  double total = 0;
  for (int index = 0; index < size_.height; ++index, out += stride()) {
    const std::span<double> costs(out, size_.width);
    fill(index, costs);
    total += take_row(grid, index, costs);
    std::fill(out + size_.width, out + stride(), wall);
  }
  std::fill(out, costs_.get() + count_, wall);
  if (least_ == wall) throw InputError("the maze has no open cell");
  if (total > max_total) {
    throw InputError(
        "the costs add up to {:g}, so a path's sum could overflow; keep their total below {:g}, "
        "and use inf for a wall",
        total, max_total);
  }
  mean_ = total / static_cast<double>(grid.open_count());
  low_ = is_narrow() ? least_ : sampled_low();
}

double Terrain::take_row(Grid& grid, int index, std::span<double> costs) {
  // The bits of positive doubles sort as they do, and those of NaN and of negative ones sort last.
  constexpr auto wall_bits = std::bit_cast<std::uint64_t>(wall);
  constexpr double no_fractions = 0x1p52;
  std::uint64_t lowest = wall_bits;
  std::uint64_t highest = 0;
  std::uint64_t fractions = 0;
  double total = 0;
  for (std::size_t first = 0; first < costs.size(); first += 64) {
    std::uint64_t& open = grid.row(index)[first / 64];
    const auto group = costs.subspan(first, std::min<std::size_t>(64, costs.size() - first));
    for (std::uint64_t shut = ~open & ~0ULL >> (64 - group.size()); shut != 0; shut &= shut - 1)
      group[std::countr_zero(shut)] = wall;
    std::uint64_t still_open = 0;
    for (std::size_t i = group.size(); i-- > 0;) {
      const auto bits = std::bit_cast<std::uint64_t>(group[i]);
      const auto is_open = static_cast<std::uint64_t>(bits != wall_bits);
      still_open = 2 * still_open + is_open;
      lowest = std::min(lowest, bits);
      highest = std::max(highest, bits & -is_open);
      total += std::bit_cast<double>(bits & -is_open);
      fractions |= bits ^ std::bit_cast<std::uint64_t>(group[i] + no_fractions - no_fractions);
    }
    open = still_open;
  }
  if (highest > wall_bits || std::bit_cast<double>(lowest) < least_cost) refuse_row(index, costs);
  least_ = std::min(least_, std::bit_cast<double>(lowest));
  most_ = std::max(most_, std::bit_cast<double>(highest));
  is_whole_ = is_whole_ && fractions == 0;
  return total;
}

double Terrain::sampled_low() const {
  // Multiples of the golden ratio spread evenly, whatever pattern the costs have.
  constexpr std::uint64_t golden = 0x9E3779B9;
  std::array<double, 96> sample{};
  auto end = sample.begin();
  for (std::uint64_t i = 0; i < sample.size(); ++i) {
    const double cost = costs_[(i * golden & UINT32_MAX) * count_ >> 32U];
    if (cost != wall) *end++ = cost;
  }
  if (end == sample.begin()) return least_;
  const auto low = sample.begin() + (end - sample.begin()) / 20;
  std::nth_element(sample.begin(), low, end);
  return *low;
}

double Terrain::shade(double cost) const {
  if (cost == least_) return 0;
  return is_narrow() ? (cost - least_) / (most_ - least_)
                     : (std::log(cost) - std::log(least_)) / (std::log(most_) - std::log(least_));
}

std::uint64_t Terrain::checksum() const {
  // A map can have thousands of queries, and each of them has a checksum.
  if (checksum_ != 0) return checksum_;
  std::uint64_t sum = 0;
  for (int index = 0; index < size_.height; ++index)
    sum = XXH3_64bits_withSeed(row(index).data(), row(index).size_bytes(), sum);
  return checksum_ = sum;
}

}  // namespace mazemark
