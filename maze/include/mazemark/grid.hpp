#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "mazemark/cell.hpp"
#include "mazemark/cost.hpp"

namespace mazemark {

inline constexpr std::uint64_t max_side = 1U << 20U;
inline constexpr std::uint64_t max_cells = 1U << 30U;

struct Size {
  int width = 0;
  int height = 0;

  [[nodiscard]] constexpr std::uint64_t cells() const {
    return static_cast<std::uint64_t>(width) * static_cast<std::uint64_t>(height);
  }
  /// Cells are numbered in reading order, from 0.
  [[nodiscard]] constexpr int number_of(Cell cell) const { return cell.row * width + cell.col; }
  [[nodiscard]] constexpr Cell cell_at(int number) const {
    return {number / width, number % width};
  }
  friend constexpr bool operator==(Size, Size) = default;
};

/// Throws InputError for an empty size or one past the limits.
Size checked_size(std::uint64_t width, std::uint64_t height);

/// "WIDTHxHEIGHT"
std::string to_string(Size size);

class Terrain;

/// The walls of a maze, one bit a cell, and any terrain.
class Grid {
 public:
  using RowFiller = std::function<void(int row, std::span<double> costs)>;

  /// Starts as solid wall.
  explicit Grid(Size size);

  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] int width() const { return size_.width; }
  [[nodiscard]] int height() const { return size_.height; }

  [[nodiscard]] bool contains(Cell cell) const {
    return cell.row >= 0 && cell.row < height() && cell.col >= 0 && cell.col < width();
  }
  /// No cell outside the grid is open.
  [[nodiscard]] bool is_open(Cell cell) const {
    return contains(cell) && (words_[word_of(cell)] & bit_of(cell)) != 0;
  }
  void open(Cell cell) { editable(word_of(cell)) |= bit_of(cell); }
  void close(Cell cell) { editable(word_of(cell)) &= ~bit_of(cell); }
  /// This changes whenever the grid may have, so that what was worked out from it is not trusted.
  [[nodiscard]] std::uint32_t edits() const { return edits_.count; }

  /// Bit `c % 64` of word `c / 64` is set where column `c` is open; bits past the width are 0.
  [[nodiscard]] std::span<const std::uint64_t> row(int index) const {
    return {&words_[word_of({index, 0})], words_per_row_};
  }
  [[nodiscard]] std::span<std::uint64_t> row(int index) {
    return {&editable(word_of({index, 0})), words_per_row_};
  }
  /// The bits of a row's last word that lie inside the grid.
  [[nodiscard]] std::uint64_t last_word_mask() const { return ~0ULL >> (-width() & 63); }

  [[nodiscard]] std::uint64_t open_count() const;
  [[nodiscard]] double wall_fraction() const;
  /// The open cell with `n` open cells before it in reading order; `n < open_count()`.
  [[nodiscard]] Cell nth_open(std::uint64_t n) const;
  /// A hash of the size and walls that is the same on every machine.
  [[nodiscard]] std::uint64_t checksum() const;

  /// Gives each open cell the cost that `fill` writes for it. A cell that costs infinity becomes a
  /// wall, and the walls must not change afterwards. Throws InputError for a cost that is not above
  /// 0, and for costs whose sums would not be safe.
  void lay_terrain(const RowFiller& fill);
  /// This is null for flat ground.
  [[nodiscard]] const Terrain* terrain() const { return terrain_.get(); }
  [[nodiscard]] Ground ground() const;

  /// These two give only the walls. `turned` keeps the terrain too.
  [[nodiscard]] Grid transposed() const;
  [[nodiscard]] Grid upside_down() const;

  friend bool operator==(const Grid& a, const Grid& b);

 private:
  /// An assignment is an edit too, whatever the other grid's count.
  struct Edits {
    Edits() = default;
    Edits(const Edits& /*other*/) noexcept {}
    Edits& operator=(const Edits& other) noexcept {
      if (this != &other) ++count;
      return *this;
    }
    std::uint32_t count = 0;
  };

  std::uint64_t& editable(std::size_t word) {
    ++edits_.count;
    return words_[word];
  }
  [[nodiscard]] std::size_t word_of(Cell cell) const {
    return static_cast<std::size_t>(cell.row) * words_per_row_ +
           static_cast<std::size_t>(cell.col) / 64;
  }
  static std::uint64_t bit_of(Cell cell) { return 1ULL << (static_cast<unsigned>(cell.col) % 64); }

  Size size_;
  std::size_t words_per_row_;
  std::vector<std::uint64_t> words_;
  std::shared_ptr<const Terrain> terrain_;
  Edits edits_;
};

}  // namespace mazemark
