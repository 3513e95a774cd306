#pragma once

#include <bit>
#include <climits>
#include <cstring>
#include <vector>

#include "mazemark/search/search_grid.hpp"

namespace mazemark::solvers {

constexpr Cell transposed(Cell cell) { return {cell.col, cell.row}; }

/// Reads a BitPlane's bits. A loop can keep a copy in a register, which the plane itself is not.
class BitView {
 public:
  /// A word loaded from any byte has at least this many cells from the one wanted.
  static constexpr int reach = 56;

  explicit BitView(const std::uint8_t* first) : first_(first) {}

  /// The cells from `place` on, starting at the word's low end or, going back, at its high end.
  template <int Sign>
  [[nodiscard]] std::uint64_t window(std::size_t place) const {
    std::uint64_t word = 0;
    std::memcpy(&word, byte_of(place) - (Sign > 0 ? 0 : 7), sizeof word);
    return Sign > 0 ? word >> place % 8 : word << (7 - place % 8);
  }

  /// The steps to the next set bit, towards rising (1) or falling (-1) places. Past `most` steps,
  /// any larger number may be given.
  template <int Sign>
  [[nodiscard]] int steps_to_next(std::size_t place, int most = INT_MAX) const {
    place += Sign;
    for (int passed = 1;; passed += reach, place += Sign * reach) {
      const std::uint64_t bits = window<Sign>(place);
      if (bits != 0) [[likely]]
        return passed + (Sign > 0 ? std::countr_zero(bits) : std::countl_zero(bits));
      if (passed + reach > most) return passed + reach;
    }
  }

  [[nodiscard]] bool is_set(std::size_t place) const {
    return (*byte_of(place) >> place % 8 & 1U) != 0;
  }

 private:
  /// A place just before the first has wrapped round, and lies in the plane's margin.
  [[nodiscard]] const std::uint8_t* byte_of(std::size_t place) const {
    return first_ + (static_cast<std::ptrdiff_t>(place) >> 3);
  }

  const std::uint8_t* first_;
};

/// A bit for each cell of a padded grid, for running along a row 56 cells at a time.
class BitPlane : public Numbering {
 public:
  /// The open cells are set.
  explicit BitPlane(const Grid& grid) : BitPlane(Numbering(grid.size())) {
    for (int row = 0; row < grid.height(); ++row)
      std::memcpy(byte_at(place_of({row, 0})), grid.row(row).data(), (grid.width() + 7) / 8);
  }

  /// `rule(near)` gives many cells' bits at once, where `near(rows, cols)` is this plane shifted.
  template <class Rule>
  [[nodiscard]] BitPlane derived(Rule rule) const {
    BitPlane plane{Numbering(*this)};
    for (std::size_t place = stride(); place < limit() - stride(); place += BitView::reach) {
      const std::uint64_t bits = rule(
          [&](int rows, int cols) { return view().window<1>(place + rows * stride() + cols); });
      std::memcpy(plane.byte_at(place), &bits, BitView::reach / 8);
    }
    return plane;
  }

  [[nodiscard]] std::size_t bytes() const { return bytes_.size(); }
  [[nodiscard]] std::size_t place_of(Cell cell) const {
    return (cell.row + 2) * stride() + cell.col;
  }
  [[nodiscard]] BitView view() const { return BitView(&bytes_[margin / 8]); }
  [[nodiscard]] bool is_set(Cell cell) const { return view().is_set(place_of(cell)); }

  template <int Sign>
  [[nodiscard]] int steps_to_next(Cell cell, int most = INT_MAX) const {
    return view().steps_to_next<Sign>(place_of(cell), most);
  }

 private:
  static constexpr std::size_t margin = 128;

  explicit BitPlane(Numbering numbering)
      : Numbering(numbering), bytes_((limit() + 2 * margin) / 8) {}

  std::uint8_t* byte_at(std::size_t place) { return &bytes_[(place + margin) / 8]; }

  std::vector<std::uint8_t> bytes_;
};

}  // namespace mazemark::solvers
