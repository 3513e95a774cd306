// A wave over a large grid: 8×8 cells to a word, and a list of the tiles that its front is in.
// Included once for each instruction set.

namespace mazemark::solvers::HWY_NAMESPACE {

class TileWave {
 public:
  TileWave(const Instance& maze, const SearchContext& context)
      : grid_(*maze.grid), context_(context), stride_((grid_.width() + 39) / 64 * 8 + 4) {
    if (context.trace != nullptr) tracer_.emplace(maze, *context.trace);
    const std::size_t count = ((grid_.height() + 7) / 8 + 2) * std::size_t{stride_};
    tiles_ = context.scratch.get<Tile>(Scratch::Use::marks, count + 1) + 1;
    front_ = context.scratch.get<Tile*>(Scratch::nth_frontier(0), count);
    next_front_ = context.scratch.get<Tile*>(Scratch::nth_frontier(1), count);
    front_cells_ = context.scratch.get<Bits>(Scratch::nth_frontier(2), count);
    first_ = end_ = centre_ = {maze.start.row / 8, maze.start.col / 8};
    lay_out_further();
    front_[0] = &tiles_[tile_of(maze.start)];
    front_[0]->arrivals = bit_of(maze.start);
  }

  /// Spreads until the goal's level, which it returns, or until nothing is left or allowed.
  std::optional<std::uint32_t> spread_to(Cell goal) {
    const Tile& goal_tile = tiles_[tile_of(goal)];
    // No wave reaches the goal sooner, and by then its tile is laid out.
    const std::uint32_t first_chance = 8 * std::max({std::abs(goal.row / 8 - centre_.row),
                                                     std::abs(goal.col / 8 - centre_.col), 1}) -
                                       8;
    std::size_t size = 1;
    for (std::uint32_t level = 0; size > 0; ++level) {
      if (level == next_layout_) lay_out_further();
      const std::size_t still_active = settle(size, level);
      if (tracer_) trace_arrivals(size, level);
      if (level >= first_chance && (goal_tile.unreached & bit_of(goal)) == 0) return level;
      if (visited_ > context_.max_expanded) break;
      expanded_ = visited_;
      if (tracer_) trace_expansions(size);
      size = cross_edges(size, still_active);
      std::swap(front_, next_front_);
    }
    return std::nullopt;
  }

  [[nodiscard]] Counts counts() const { return {visited_, expanded_}; }

  /// Only for a neighbour of a cell one level further on. Its level is this one or two more.
  [[nodiscard]] bool is_at_level(Cell cell, std::uint32_t level) const {
    if (!grid_.is_open(cell)) return false;
    const Tile& tile = tiles_[tile_of(cell)];
    return ((tile.unreached | (tile.phase ^ phase_of(level))) & bit_of(cell)) == 0;
  }

 private:
  using Bits = std::uint64_t;
  using Index = std::uint32_t;
  struct Tile {
    Bits unreached;
    /// Cells of the coming level.
    Bits arrivals;
    Bits phase;
  };
  static constexpr Bits first_column = 0x0101010101010101;
  static constexpr Bits last_column = first_column << 7U;

  static Bits phase_of(std::uint32_t level) { return (level & 2U) == 0 ? 0 : ~Bits{0}; }
  static Bits bit_of(Cell cell) { return Bits{1} << (cell.row % 8 * 8 + cell.col % 8); }
  [[nodiscard]] Index tile_of(Cell cell) const {
    return (cell.row / 8 + 1) * stride_ + cell.col / 8;
  }

  /// Tiles are laid out in ever larger squares round the start, so a short search pays for few.
  void lay_out_further() {
    constexpr int margin = 3;
    radius_ *= 4;
    const Cell size{(grid_.height() + 7) / 8, (grid_.width() + 7) / 8};
    const Cell first{std::max(centre_.row - radius_, -1), std::max(centre_.col - radius_, -1)};
    const Cell end{std::min(centre_.row + radius_, size.row) + 1,
                   std::min(centre_.col + radius_, size.col) + 1};
    for (int row = first.row; row < end.row; ++row) {
      const bool is_begun = first_.row <= row && row < end_.row;
      lay_out(row, first.col, is_begun ? first_.col : end.col);
      if (is_begun) lay_out(row, end_.col, end.col);
    }
    first_ = first;
    end_ = end;
    next_layout_ =
        radius_ > std::max(size.row, size.col) + margin ? UINT32_MAX : 8 * (radius_ - margin);
  }

  void lay_out(int tile_row, int first, int end) {
    Tile* const tiles = tiles_ + (tile_row + 1) * static_cast<std::ptrdiff_t>(stride_);
    std::fill(tiles + first, tiles + end, Tile{});
    first = std::max(first, 0);
    end = std::min(end, (grid_.width() + 7) / 8);
    for (int row = std::max(8 * tile_row, 0); row < std::min(8 * tile_row + 8, grid_.height());
         ++row) {
      auto* const out = reinterpret_cast<std::byte*>(&tiles->unreached) + row % 8;
      const auto bytes = std::as_bytes(grid_.row(row));
      for (int i = first; i < end; ++i) out[i * sizeof(Tile)] = bytes[i];
    }
  }

  /// Takes the arrivals as reached, and spreads them within each tile. Like `cross_edges`, it
  /// returns how many tiles the next front has so far.
  std::size_t settle(std::size_t size, std::uint32_t level) {
    std::size_t next_size = 0;
    std::uint64_t visited = visited_;
    for (std::size_t i = 0; i < size; ++i) {
      Tile& tile = *front_[i];
      const Bits cells = tile.arrivals;
      const Bits unreached = tile.unreached ^ cells;
      const Bits beside =
          (cells & ~last_column) << 1U | (cells & ~first_column) >> 1U | cells << 8U | cells >> 8U;
      tile = {unreached, beside & unreached, tile.phase | (cells & phase_of(level))};
      next_front_[next_size] = &tile;
      next_size += static_cast<std::size_t>(tile.arrivals != 0);
      front_cells_[i] = cells;
      visited += __builtin_popcountll(cells);
    }
    visited_ = visited;
    return next_size;
  }

  std::size_t cross_edges(std::size_t size, std::size_t next_size) {
    const auto offer = [&](Tile* tile, Bits cells) {
      cells &= tile->unreached;
      next_front_[next_size] = tile;
      // That is, if these are the tile's first arrivals.
      next_size += static_cast<std::size_t>(tile->arrivals < static_cast<Bits>(cells != 0));
      tile->arrivals |= cells;
    };
    for (std::size_t i = 0; i < size; ++i) {
      Tile* const tile = front_[i];
      const Bits cells = front_cells_[i];
      offer(tile + 1, (cells & last_column) >> 7U);
      offer(tile - 1, (cells & first_column) << 7U);
      offer(tile + stride_, cells >> 56U);
      offer(tile - stride_, cells << 56U);
    }
    return next_size;
  }

  [[nodiscard]] std::vector<Cell> cells_of_front(std::size_t size) const {
    std::vector<Cell> cells;
    for (std::size_t i = 0; i < size; ++i) {
      const auto index = static_cast<Index>(front_[i] - tiles_);
      const Cell corner{8 * static_cast<int>(index / stride_ - 1),
                        8 * static_cast<int>(index % stride_)};
      for (Bits bits = front_cells_[i]; bits != 0; bits &= bits - 1)
        cells.push_back(corner + Cell{std::countr_zero(bits) / 8, std::countr_zero(bits) % 8});
    }
    return cells;
  }

  /// A cell's parent is the neighbour that the way back would take.
  void trace_arrivals(std::size_t size, std::uint32_t level) const {
    for (const Cell cell : cells_of_front(size)) {
      Cell parent = cell;
      for (const Direction side : {down, right, up, left}) {
        if (level > 0 && is_at_level(cell + steps[side], level - 1)) parent = cell + steps[side];
      }
      tracer_->generate(cell, parent);
    }
  }

  void trace_expansions(std::size_t size) const {
    for (const Cell cell : cells_of_front(size)) {
      tracer_->expand(cell);
      tracer_->close(cell);
    }
  }

  const Grid& grid_;
  const SearchContext& context_;
  std::optional<Tracer> tracer_;
  /// Tiles in a row, ending in wall. At 4 modulo 8, no column or diagonal crowds one cache set.
  Index stride_;
  Tile* tiles_;
  /// These are counted in tiles. Those from `first_` up to `end_` are laid out.
  Cell centre_;
  Cell first_;
  Cell end_;
  int radius_ = 2;
  std::uint32_t next_layout_ = 0;
  Tile** front_;
  Tile** next_front_;
  Bits* front_cells_;
  std::uint64_t visited_ = 0;
  std::uint64_t expanded_ = 0;
};

}  // namespace mazemark::solvers::HWY_NAMESPACE
