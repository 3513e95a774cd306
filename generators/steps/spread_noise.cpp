// Few draws of noise have a long shortest path. This turns the rest down without making a Grid: a
// wave spreads from each end, a row in each vector lane, until they meet or one dies.
#include "steps/spread_noise.hpp"

#include "steps/steps.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "steps/spread_noise.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace mazemark::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<std::uint32_t, longest_screened_side>;
using Vector = hn::Vec<Tag>;
constexpr int lanes = hn::MaxLanes(Tag{});
constexpr int vectors = longest_screened_side / lanes;

class Rows {
 public:
  HWY_INLINE void fill(const SpreadNoise& noise, Size size) {
    const std::uint32_t columns = ~0U >> (32 - size.width);
    for (int row = 0; row < longest_screened_side; ++row)
      open_[row] = noise.open_cells(row) & (row < size.height ? columns : 0);
  }

  HWY_INLINE void count() {
    before_[0] = 0;
    for (int pair = 0; pair < pairs; ++pair)
      before_[pair + 1] = before_[pair] + __builtin_popcountll(pair_of_rows(pair));
  }

  [[nodiscard]] HWY_INLINE Vector load(int i) const { return hn::Load(Tag{}, open_ + i * lanes); }
  [[nodiscard]] HWY_INLINE std::uint32_t open_count() const { return before_[pairs]; }

  /// It halves its way there, as a branch on chance would mostly be guessed wrongly.
  [[nodiscard]] HWY_INLINE Cell nth_open(std::uint32_t n) const {
    int pair = 0;
    for (int half = pairs / 2; half > 0; half /= 2)
      pair += half * static_cast<int>(before_[pair + half] <= n);
    const std::uint64_t cells = pair_of_rows(pair);
    const int rank = static_cast<int>(n - before_[pair]);
    int bit = 0;
    for (int half = 32; half > 0; half /= 2)
      bit += half * static_cast<int>(__builtin_popcountll(cells << (64 - bit - half)) <= rank);
    return {2 * pair + bit / 32, bit % 32};
  }

 private:
  static constexpr int pairs = longest_screened_side / 2;

  [[nodiscard]] HWY_INLINE std::uint64_t pair_of_rows(int pair) const {
    std::uint64_t cells = 0;
    __builtin_memcpy(&cells, open_ + 2 * pair, sizeof cells);
    return cells;
  }

  alignas(64) std::uint32_t open_[longest_screened_side];
  std::uint32_t before_[pairs + 1];
};

struct Wave {
  HWY_INLINE explicit Wave(Cell origin) {
    for (int i = 0; i < vectors; ++i) {
      const auto is_row = hn::Eq(hn::Iota(Tag{}, i * lanes), hn::Set(Tag{}, origin.row));
      reached[i] = hn::IfThenElseZero(is_row, hn::Set(Tag{}, 1U << origin.col));
    }
  }

  /// Takes one step, and returns a vector that is zero if it reached nothing new.
  HWY_INLINE Vector spread(const Rows& rows) {
    const Tag tag;
    const Vector lane = hn::Iota(tag, 0);
    const Vector last = hn::Set(tag, lanes - 1);
    const auto down = hn::IndicesFromVec(tag, hn::And(hn::Add(lane, last), last));
    const auto up = hn::IndicesFromVec(tag, hn::And(hn::Iota(tag, 1), last));
    Vector gained = hn::Zero(tag);
    Vector previous = hn::Zero(tag);
    HWY_UNROLL(8)
    for (int i = 0; i < vectors; ++i) {
      const Vector own = reached[i];
      const Vector next = i + 1 < vectors ? reached[i + 1] : hn::Zero(tag);
      // The row that a rotation carries round is first swapped for the neighbouring vector's.
      const Vector above =
          hn::TableLookupLanes(hn::IfThenElse(hn::Eq(lane, last), previous, own), down);
      const Vector below =
          hn::TableLookupLanes(hn::IfThenElse(hn::Eq(lane, hn::Zero(tag)), next, own), up);
      const Vector along = hn::Or3(own, hn::ShiftLeft<1>(own), hn::ShiftRight<1>(own));
      reached[i] = hn::And(hn::Or3(along, above, below), rows.load(i));
      gained = hn::Or(gained, hn::Xor(reached[i], own));
      previous = own;
    }
    return gained;
  }

  Vector reached[vectors];
};

HWY_INLINE bool is_zero(Vector vector) {
  return hn::AllTrue(Tag{}, hn::Eq(vector, hn::Zero(Tag{})));
}

HWY_INLINE bool might_be_far(const Rows& rows, Cell start, Cell goal, std::uint32_t moves) {
  Wave one(start);
  Wave other(goal);
  for (std::uint32_t covered = 4; covered < moves; covered += 4) {
    one.spread(rows);
    other.spread(rows);
    if (is_zero(one.spread(rows)) || is_zero(other.spread(rows))) return false;
    Vector shared = hn::Zero(Tag{});
    for (int i = 0; i < vectors; ++i) shared = hn::OrAnd(shared, one.reached[i], other.reached[i]);
    if (!is_zero(shared)) return false;
  }
  return true;
}

/// Each stage is done for all the draws in turn, as within a draw every step waits for the last.
std::size_t count_too_short(std::span<const SpreadNoise, draws_screened> noises, Size size,
                            std::span<Random> randoms, std::uint32_t moves) {
  Rows rows[draws_screened];
  std::pair<std::uint32_t, std::uint32_t> ranks[draws_screened];
  Cell ends[draws_screened][2];
  for (std::size_t i = 0; i < draws_screened; ++i) rows[i].fill(noises[i], size);
  for (std::size_t i = 0; i < draws_screened; ++i) {
    rows[i].count();
    if (rows[i].open_count() == 0) return 0;
    ranks[i] = two_of(rows[i].open_count(), randoms[i]);
  }
  for (std::size_t i = 0; i < draws_screened; ++i) {
    ends[i][0] = rows[i].nth_open(ranks[i].first);
    ends[i][1] = rows[i].nth_open(ranks[i].second);
  }
  std::size_t count = 0;
  while (count < draws_screened &&
         !might_be_far(rows[count], ends[count][0], ends[count][1], moves))
    ++count;
  return count;
}

}  // namespace mazemark::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mazemark {

HWY_EXPORT(count_too_short);

std::size_t count_too_short(std::span<const SpreadNoise, draws_screened> noises, Size size,
                            std::span<Random> randoms, std::uint32_t moves) {
  return HWY_DYNAMIC_DISPATCH(count_too_short)(noises, size, randoms, moves);
}

}  // namespace mazemark
#endif
