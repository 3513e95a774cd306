// A wave over a grid that fits in vector registers: a row in each lane, a bit for each cell.
// Included once for each instruction set.

namespace mazemark::solvers::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// For grids with no more rows or columns than a `Row` has bits.
template <class Row>
class RegisterWave {
 public:
  static constexpr int side = 8 * sizeof(Row);

  explicit RegisterWave(const Instance& maze) {
    for (int row = 0; row < maze.grid->height(); ++row)
      open_[slot_of(row)] = maze.grid->row(row)[0];
    reached_[0][slot_of(maze.start.row)] = Row{1} << maze.start.col;
  }

  /// Spreads until the goal's level, which it returns, or until nothing is left.
  std::optional<std::uint32_t> spread_to(Cell goal) {
    const auto has_goal = [goal, slot = slot_of(goal.row)](const Rows& rows) {
      return (rows[slot] >> goal.col & 1U) != 0;
    };
    Vectors even;
    Vectors odd;
    for (int i = 0; i < vectors; ++i) even[i] = load(reached_[0], i);
    for (std::uint32_t level = 0;; level += 2) {
      for (int i = 0; i < vectors; ++i) store(hn::Xor(load(phase_, i), even[i]), phase_, i);
      if (has_goal(reached_[0])) return last_level_ = level;
      spread(even, odd, reached_[1]);
      if (has_goal(reached_[1])) return last_level_ = level + 1;
      spread(odd, even, reached_[0]);
      if (are_equal(even, odd)) return std::nullopt;
    }
  }

  [[nodiscard]] Counts counts() const {
    return {size_of(reached_[last_level_ % 2]), size_of(reached_[1 - last_level_ % 2])};
  }

  /// Only for a neighbour of a cell one level further on. Its level is this one or two more.
  [[nodiscard]] bool is_at_level(Cell cell, std::uint32_t level) const {
    if (static_cast<unsigned>(cell.row | cell.col) >= side) return false;
    const Row untoggled = (last_level_ / 2 - (level + 1) / 2) % 2 == 0 ? Row{0} : ~Row{0};
    const unsigned slot = slot_of(cell.row);
    return ((reached_[last_level_ % 2][slot] & (phase_[slot] ^ untoggled)) >> cell.col & 1U) != 0;
  }

 private:
  using Tag = hn::ScalableTag<Row>;
  using Vector = hn::Vec<Tag>;
  static constexpr int lanes = hn::MaxLanes(Tag{});
  static constexpr int vectors = side / lanes;
  // Not std::array, whose constructor would be compiled without this instruction set.
  using Vectors = Vector[vectors];
  struct alignas(64) Rows : std::array<Row, side> {};

  /// Rows are dealt out in turn, so the rows above and below are the same lane of another vector.
  static unsigned slot_of(unsigned row) { return row % vectors * lanes + row / vectors; }

  static Vector load(const Rows& rows, int i) { return hn::Load(Tag{}, &rows[i * lanes]); }
  static void store(Vector vector, Rows& rows, int i) {
    hn::Store(vector, Tag{}, &rows[i * lanes]);
  }

  /// Lane `i` takes lane `i + By`, or zero if there is none.
  template <int By>
  static Vector slide(Vector vector) {
    const hn::RebindToSigned<Tag> signed_tag;
    const auto sources = hn::Iota(signed_tag, By);
    const auto wrapped = hn::And(sources, hn::Set(signed_tag, lanes - 1));
    return hn::IfThenElseZero(hn::RebindMask(Tag{}, hn::Eq(sources, wrapped)),
                              hn::TableLookupLanes(vector, hn::IndicesFromVec(Tag{}, wrapped)));
  }

  HWY_INLINE void spread(const Vectors& from, Vectors& to, Rows& copy) const {
    HWY_UNROLL(16)
    for (int i = 0; i < vectors; ++i) {
      const Vector above = i > 0 ? from[i - 1] : slide<-1>(from[vectors - 1]);
      const Vector below = i + 1 < vectors ? from[i + 1] : slide<1>(from[0]);
      const Vector along = hn::Or3(from[i], hn::ShiftLeft<1>(from[i]), hn::ShiftRight<1>(from[i]));
      to[i] = hn::And(hn::Or3(along, above, below), load(open_, i));
      store(to[i], copy, i);
    }
  }

  HWY_INLINE static bool are_equal(const Vectors& a, const Vectors& b) {
    Vector difference = hn::Zero(Tag{});
    for (int i = 0; i < vectors; ++i) difference = hn::Or(difference, hn::Xor(a[i], b[i]));
    return hn::AllTrue(Tag{}, hn::Eq(difference, hn::Zero(Tag{})));
  }

  static std::uint64_t size_of(const Rows& rows) {
    std::uint64_t cells = 0;
    for (const Row row : rows) cells += __builtin_popcountll(row);
    return cells;
  }

  Rows open_{};
  /// As of the last even and the last odd level.
  std::array<Rows, 2> reached_{};
  /// Toggled for every reached cell at each even level, so it tells levels two apart.
  Rows phase_{};
  std::uint32_t last_level_ = 0;
};

}  // namespace mazemark::solvers::HWY_NAMESPACE
