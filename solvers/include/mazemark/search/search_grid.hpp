// The search state that most solvers share: one padded byte a cell for wall, mark and parent.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "mazemark/solver.hpp"

namespace mazemark::solvers {

/// A cell's place in the padded grid. Adding the Offset of a move gives its neighbour.
enum class Node : std::uint32_t {};
using Offset = std::uint32_t;

constexpr std::size_t index_of(Node node) { return static_cast<std::size_t>(node); }
constexpr Node operator+(Node node, Offset move) { return Node{static_cast<Offset>(node) + move}; }
constexpr Node operator-(Node node, Offset move) { return Node{static_cast<Offset>(node) - move}; }

/// Numbers cells so that every one has eight neighbours, which makes bounds checks needless.
class Numbering {
 public:
  explicit Numbering(Size size)
      : height_(size.height), stride_(stride_for(size.width)), reciprocal_(~0ULL / stride_ + 1) {}

  [[nodiscard]] std::size_t stride() const { return stride_; }
  [[nodiscard]] std::size_t limit() const { return (height_ + 4) * stride_; }

  [[nodiscard]] Offset offset(Cell step) const { return step.row * stride_ + step.col; }
  [[nodiscard]] Node node(Cell cell) const { return Node{offset(cell + Cell{2, 0})}; }
  [[nodiscard]] Cell cell(Node node) const {
    const auto row = static_cast<std::size_t>(__uint128_t{reciprocal_} * index_of(node) >> 64U);
    return {static_cast<int>(row) - 2, static_cast<int>(index_of(node) - row * stride_)};
  }

 private:
  /// Wide rows are an odd multiple of 64 bytes, so that a column spreads over all cache sets.
  static std::size_t stride_for(std::size_t width) {
    return width < 120 ? (width / 8 + 1) * 8 : ((width / 64 + 1) | 1U) * 64;
  }

  std::size_t height_;
  std::size_t stride_;
  std::uint64_t reciprocal_;
};

/// Whether walls and floor come in such large patches that a branch on them is predictable.
bool is_smooth(const Grid& grid);

class SearchGrid : public Numbering {
 public:
  /// Starts with every open cell fresh.
  SearchGrid(const Grid& grid, Scratch& scratch)
      : Numbering(grid.size()), marks_(fresh_marks(grid, scratch)) {}

  /// Makes every open cell fresh again, in time for the marked ones alone. Each of those must be
  /// joined to the start or the goal by marked cells.
  static void wipe(const Instance& maze, Scratch& scratch);

  [[nodiscard]] bool is_open(Node node) const { return bits(node) != 0; }
  /// A fresh node is open and not yet marked.
  [[nodiscard]] bool is_fresh(Node node) const { return (bits(node) & fresh) != 0; }

  /// `arrival` is the move that led here.
  void mark(Node node, Direction arrival = 0, bool with_flag = false) {
    set(node, marked | arrival << arrival_shift | (with_flag ? flagged : 0));
  }
  /// Makes the node fresh, but flagged. `try_mark` must not be used on it.
  void unmark_and_flag(Node node) { set(node, fresh | flagged); }
  /// Marks the node if it is fresh and `allowed`, without a branch, and says whether it did.
  bool try_mark(Node node, Direction arrival, bool allowed = true) {
    const unsigned old = bits(node);
    marks_[index_of(node)] = allowed ? after_arrival[arrival][old] : Mark(old);
    return (old & static_cast<unsigned>(allowed)) != 0;
  }
  [[nodiscard]] Direction arrival(Node node) const { return bits(node) >> arrival_shift; }

  /// The flag is one more bit on a marked node, for the search to use as it likes.
  void flag(Node node) { set(node, bits(node) | flagged); }
  [[nodiscard]] bool is_flagged(Node node) const { return (bits(node) & flagged) != 0; }

  /// Whether a move is straight, or has at least this many of the two cells beside it open.
  [[nodiscard]] bool has_clearance(Node from, Direction move, int open_sides = 2) const {
    if (!is_diagonal(move)) return true;
    const auto is_open_beside = [&](Cell side) { return is_open(from + offset(side)); };
    const Cell step = steps[move];
    if (open_sides == 0) return true;
    if (is_open_beside({step.row, 0})) return open_sides < 2 || is_open_beside({0, step.col});
    return open_sides == 1 && is_open_beside({0, step.col});
  }

  /// Fetches the rows that a spreading search will need soon.
  void prefetch_around(Node node) const {
    __builtin_prefetch(marks_ + index_of(node) + 2 * stride());
    __builtin_prefetch(marks_ + index_of(node) - 2 * stride());
  }

  /// The path along recorded arrivals.
  [[nodiscard]] Path path_between(Node start, Node end, Scratch& scratch) const {
    return trace_back(*this, start, end, scratch);
  }

 private:
  // This is not a plain byte, which the compiler must assume aliases everything. A wall is 0.
  enum class Mark : std::uint8_t {};
  static constexpr unsigned fresh = 1;
  static constexpr unsigned marked = 2;
  static constexpr unsigned flagged = 4;
  static constexpr unsigned arrival_shift = 3;
  static constexpr auto after_arrival = [] {
    std::array<std::array<Mark, 64>, 8> table{};
    for (Direction move = 0; move < 8; ++move) {
      for (unsigned old = 0; old < 64; ++old)
        table[move][old] = Mark(old == fresh ? marked | move << arrival_shift : old);
    }
    return table;
  }();

  // These take copies, so that a search's own grid never escapes and can live in registers.
  static Mark* fresh_marks(const Grid& grid, Scratch& scratch);
  static Path trace_back(SearchGrid grid, Node start, Node end, Scratch& scratch);

  [[nodiscard]] unsigned bits(Node node) const {
    return static_cast<unsigned>(marks_[index_of(node)]);
  }
  void set(Node node, unsigned bits) { marks_[index_of(node)] = Mark(bits); }

  Mark* marks_;
};

}  // namespace mazemark::solvers
