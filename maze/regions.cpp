// Regions are flooded a tile of 8×8 cells at a time, as one word, which is several times quicker
// than a cell at a time.
#include "mazemark/regions.hpp"

#include "judge/flood.hpp"

namespace mazemark {
namespace {

using Bits = std::uint64_t;
constexpr Bits first_column = 0x0101010101010101;
constexpr Bits last_column = first_column << 7U;

/// These two add the cells to the left and right, and those above and below.
Bits sideways(Bits cells) {
  return cells | (cells & ~last_column) << 1U | (cells & ~first_column) >> 1U;
}
Bits upright(Bits cells) { return cells | cells << 8U | cells >> 8U; }

/// Some cells of one tile.
struct Patch {
  std::size_t tile;
  Bits cells;
};

struct Region {
  std::vector<Patch> patches;
  std::uint64_t size = 0;
};

/// The open cells that no flood has reached, with a rim of empty tiles around them.
class Tiles {
 public:
  explicit Tiles(const Grid& grid)
      : stride_((grid.width() + 7) / 8 + 1),
        unreached_(((grid.height() + 7) / 8 + 2) * stride_ + 1) {
    for (int row = 0; row < grid.height(); ++row) {
      const auto bytes = std::as_bytes(grid.row(row)).first(stride_ - 1);
      Bits* const tiles = &unreached_[patch_of({row, 0}).tile];
      for (std::size_t i = 0; i < bytes.size(); ++i)
        tiles[i] |= static_cast<Bits>(bytes[i]) << row % 8 * 8;
    }
  }

  [[nodiscard]] Bits unreached(std::size_t tile) const { return unreached_[tile]; }

  [[nodiscard]] Cell first_cell_of(const Region& region) const {
    Cell first{INT32_MAX, 0};
    for (const auto [tile, cells] : region.patches) {
      const int bit = std::countr_zero(cells);
      first = std::min(first, corner_of(tile) + Cell{bit / 8, bit % 8});
    }
    return first;
  }

  [[nodiscard]] Patch patch_of(Cell cell) const {
    return {(cell.row / 8 + 1) * stride_ + cell.col / 8 + 1,
            1ULL << (cell.row % 8 * 8 + cell.col % 8)};
  }

  template <Moves Joins = Moves::four>
  void flood(Patch seed, Region& region) {
    region.patches.clear();
    region.size = 0;
    reach<Joins>(seed, region);
    for (std::size_t next = 0; next < region.patches.size(); ++next) {
      const auto [tile, cells] = region.patches[next];
      const Patch after{tile + 1, (cells & last_column) >> 7U};
      const Patch before{tile - 1, (cells & first_column) << 7U};
      if constexpr (Joins == Moves::four) {
        reach<Joins>(after, region);
        reach<Joins>(before, region);
        reach_over_rim<Joins>({tile, cells}, region);
      } else {
        for (const Patch beside : {after, before, Patch{tile, sideways(cells)}}) {
          reach<Joins>({beside.tile, upright(beside.cells)}, region);
          reach_over_rim<Joins>(beside, region);
        }
      }
    }
  }

  void open(const Region& region, Grid& grid) const {
    for (auto [tile, cells] : region.patches) {
      for (auto [row, col] = corner_of(tile); cells != 0; ++row, cells >>= 8U)
        grid.row(row)[col / 64] |= (cells & 0xFFU) << col % 64;
    }
  }

 private:
  [[nodiscard]] Cell corner_of(std::size_t tile) const {
    return {8 * static_cast<int>(tile / stride_ - 1), 8 * static_cast<int>(tile % stride_ - 1)};
  }

  /// Goes on into the tiles above and below.
  template <Moves Joins>
  void reach_over_rim(Patch patch, Region& region) {
    reach<Joins>({patch.tile + stride_, patch.cells >> 56U}, region);
    reach<Joins>({patch.tile - stride_, patch.cells << 56U}, region);
  }

  /// Adds these cells to the region, with all that they reach within their tile.
  template <Moves Joins>
  void reach(Patch patch, Region& region) {
    const Bits open = unreached_[patch.tile];
    Bits cells = patch.cells & open;
    if (cells == 0) return;
    for (Bits before = 0; cells != before;) {
      before = cells;
      cells = upright(Joins == Moves::four ? sideways(cells) & open : sideways(cells)) & open;
    }
    unreached_[patch.tile] ^= cells;
    region.patches.push_back({patch.tile, cells});
    region.size += std::popcount(cells);
  }

  std::size_t stride_;
  std::vector<Bits> unreached_;
};

}  // namespace

Grid largest_region(const Grid& grid) {
  Tiles tiles(grid);
  Region largest;
  Region region;
  std::size_t tile = 0;
  for (std::uint64_t unreached = grid.open_count(); unreached > 0 && unreached >= largest.size;) {
    while (tiles.unreached(tile) == 0) ++tile;
    tiles.flood({tile, std::bit_floor(tiles.unreached(tile))}, region);
    unreached -= region.size;
    if (region.size > largest.size ||
        (region.size == largest.size &&
         tiles.first_cell_of(region) < tiles.first_cell_of(largest))) {
      std::swap(region, largest);
    }
  }
  Grid result(grid.size());
  tiles.open(largest, result);
  return result;
}

Grid region_of(const Grid& grid, Cell cell, Moves joins) {
  Tiles tiles(grid);
  Region region;
  if (joins == Moves::four) {
    tiles.flood(tiles.patch_of(cell), region);
  } else {
    tiles.flood<Moves::eight>(tiles.patch_of(cell), region);
  }
  Grid result(grid.size());
  tiles.open(region, result);
  return result;
}

std::pair<Cell, Cell> far_ends(const Grid& region) {
  const Cell start = farthest_from(region, region.nth_open(0));
  return {start, farthest_from(region, start)};
}

Cell farthest_from(const Grid& grid, Cell origin) {
  Cell last = origin;
  StraightFlood(grid).spread(origin, [&](Cell cell, std::uint32_t) {
    last = cell;
    return true;
  });
  return last;
}

std::vector<Cell> cells_at(const Grid& grid, Cell origin, std::uint32_t moves) {
  std::vector<Cell> cells;
  StraightFlood(grid).spread(origin, [&](Cell cell, std::uint32_t level) {
    if (level == moves) cells.push_back(cell);
    return level <= moves;
  });
  std::ranges::sort(cells);
  return cells;
}

}  // namespace mazemark
