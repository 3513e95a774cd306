#pragma once

#include <bit>
#include <cstring>

#include "mazemark/search/search_grid.hpp"

namespace mazemark::solvers {

/// A padded copy of a grid's bits, for running along a row 56 cells at a time.
class BitRows : public Numbering {
 public:
  BitRows(const Grid& grid, Scratch& scratch, Scratch::Use use)
      : Numbering(grid.size()),
        bytes_(scratch.get<std::byte>(use, limit() / 8 + 2 * margin) + margin) {
    std::memset(bytes_ - margin, 0, limit() / 8 + 2 * margin);
    for (int row = 0; row < grid.height(); ++row) {
      std::memcpy(bytes_ + index_of(node({row, 0})) / 8, grid.row(row).data(),
                  (grid.width() + 7) / 8);
    }
  }

  struct Run {
    int length;
    /// It ends where a wall beside it ends. Otherwise it ends just before a wall.
    bool ends_at_opening;
  };

  /// `Sign` is 1 for rising columns and -1 for falling ones.
  template <int Sign>
  [[nodiscard]] Run run_from(Cell cell) const {
    const auto along = [](std::uint64_t bits) { return Sign > 0 ? bits << 1U : bits >> 1U; };
    std::size_t index = index_of(node(cell));
    for (int passed = 0;; passed += reach, index += Sign * reach) {
      const std::uint64_t above = window<Sign>(index - stride());
      const std::uint64_t below = window<Sign>(index + stride());
      const std::uint64_t walls = ~window<Sign>(index);
      const std::uint64_t openings = (above & along(~above)) | (below & along(~below));
      const int first = distance_to<Sign>(walls | openings);
      if (first > reach) continue;
      const bool is_wall = first == distance_to<Sign>(walls);
      return {passed + first - static_cast<int>(is_wall), !is_wall};
    }
  }

 private:
  static constexpr std::size_t margin = 8;
  /// A word loaded from any byte has at least this many cells beyond the one wanted.
  static constexpr int reach = 56;

  /// The cells from `index` on, starting at the word's low end or, going back, at its high end.
  template <int Sign>
  [[nodiscard]] std::uint64_t window(std::size_t index) const {
    std::uint64_t word = 0;
    std::memcpy(&word, bytes_ + index / 8 - (Sign > 0 ? 0 : 7), sizeof word);
    return Sign > 0 ? word >> index % 8 : word << (7 - index % 8);
  }

  template <int Sign>
  static int distance_to(std::uint64_t bits) {
    return Sign > 0 ? std::countr_zero(bits | 1ULL << 63U) : std::countl_zero(bits | 1U);
  }

  std::byte* bytes_;
};

}  // namespace mazemark::solvers
