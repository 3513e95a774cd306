#include "mazemark/grid.hpp"

#include <xxhash.h>

#include <algorithm>
#include <bit>

#include "mazemark/errors.hpp"
#include "mazemark/terrain.hpp"

namespace mazemark {
namespace {

static_assert(std::endian::native == std::endian::little, "rows are also read as bytes");

using Block = std::array<std::uint64_t, 64>;

/// Transposes 64×64 bits by swapping ever smaller off-diagonal squares.
template <unsigned Side = 32>
void transpose(Block& block) {
  constexpr std::uint64_t low_halves = ~0ULL / ((1ULL << Side) + 1);
  for (unsigned top = 0; top < 64; top += 2 * Side) {
    for (unsigned row = top; row < top + Side; ++row) {
      const std::uint64_t difference = ((block[row] >> Side) ^ block[row + Side]) & low_halves;
      block[row] ^= difference << Side;
      block[row + Side] ^= difference;
    }
  }
  if constexpr (Side > 1) transpose<Side / 2>(block);
}

}  // namespace

Size checked_size(std::uint64_t width, std::uint64_t height) {
  if (width == 0 || height == 0) throw InputError("size {}x{} has no cells", width, height);
  if (width > max_side || height > max_side || width * height > max_cells) {
    throw InputError("size {}x{} is past the limit of {} cells a side and {} cells a maze", width,
                     height, max_side, max_cells);
  }
  return {static_cast<int>(width), static_cast<int>(height)};
}

Grid::Grid(Size size)
    : size_(size), words_per_row_((size.width + 63) / 64), words_(words_per_row_ * size.height) {}

std::uint64_t Grid::open_count() const {
  std::uint64_t count = 0;
  for (const std::uint64_t word : words_) count += std::popcount(word);
  return count;
}

double Grid::wall_fraction() const {
  return static_cast<double>(size_.cells() - open_count()) / static_cast<double>(size_.cells());
}

Cell Grid::nth_open(std::uint64_t n) const {
  std::size_t index = 0;
  while (n >= static_cast<unsigned>(std::popcount(words_.at(index)))) {
    n -= std::popcount(words_[index++]);
  }
  std::uint64_t word = words_[index];
  for (; n > 0; --n) word &= word - 1;
  return {static_cast<int>(index / words_per_row_),
          static_cast<int>(index % words_per_row_) * 64 + std::countr_zero(word)};
}

std::uint64_t Grid::checksum() const {
  return XXH3_64bits_withSeed(words_.data(), std::span(words_).size_bytes(), width());
}

void Grid::lay_terrain(const RowFiller& fill) {
  terrain_ = std::make_shared<const Terrain>(*this, fill);
  ++edits_.count;
}

Ground Grid::ground() const {
  return !terrain_ ? Ground::flat : terrain_->is_whole() ? Ground::whole : Ground::real;
}

bool operator==(const Grid& a, const Grid& b) {
  return a.size_ == b.size_ && a.words_ == b.words_ && a.ground() == b.ground() &&
         (!a.terrain_ || std::ranges::equal(a.terrain_->with_rim(), b.terrain_->with_rim()));
}

Grid Grid::transposed() const {
  Grid result({height(), width()});
  for (int top = 0; top < height(); top += 64) {
    for (int first_col = 0; first_col < width(); first_col += 64) {
      Block block{};
      const int rows = std::min(64, height() - top);
      const int cols = std::min(64, width() - first_col);
      for (int i = 0; i < rows; ++i) block[i] = row(top + i)[first_col / 64];
      transpose(block);
      for (int i = 0; i < cols; ++i) result.row(first_col + i)[top / 64] = block[i];
    }
  }
  return result;
}

Grid Grid::upside_down() const {
  Grid result(size_);
  for (int index = 0; index < height(); ++index) {
    std::ranges::copy(row(index), result.row(height() - 1 - index).begin());
  }
  return result;
}

}  // namespace mazemark
