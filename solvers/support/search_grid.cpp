#include "mazemark/search/search_grid.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "mazemark/search/frontiers.hpp"

namespace mazemark::solvers {
namespace {

/// Each bit of the index as a byte of its own.
constexpr auto spread_bits = [] {
  std::array<std::uint64_t, 256> table{};
  for (std::uint64_t bits = 0; bits < table.size(); ++bits) {
    for (unsigned bit = 0; bit < 8; ++bit) table[bits] |= (bits >> bit & 1U) << 8 * bit;
  }
  return table;
}();

}  // namespace

bool is_smooth(const Grid& grid) {
  constexpr int rows_sampled = 4;
  int open = 0;
  int edges = 0;
  for (int sample = 1; sample <= rows_sampled; ++sample) {
    for (const std::uint64_t word : grid.row(grid.height() * sample / (rows_sampled + 1))) {
      open += std::popcount(word);
      edges += std::popcount(word & ~std::rotl(word, 1));
    }
  }
  return 25 * edges < open;
}

SearchGrid::Mark* SearchGrid::fresh_marks(const Grid& grid, Scratch& scratch) {
  const Numbering numbering(grid.size());
  const bool is_kept = scratch.has_fresh_marks_of(grid);
  Mark* const marks = scratch.get<Mark>(Scratch::Use::marks, numbering.limit());
  if (is_kept) return marks;
  const std::size_t stride = numbering.stride();
  const std::size_t groups = (grid.width() + 7) / 8;
  Mark* out = std::fill_n(marks, 2 * stride, Mark{});
  for (int row = 0; row < grid.height(); ++row) {
    for (const std::byte bits : std::as_bytes(grid.row(row)).first(groups)) {
      std::memcpy(out, &spread_bits[static_cast<std::size_t>(bits)], 8);
      out += 8;
    }
    out = std::fill_n(out, stride - 8 * groups, Mark{});
  }
  std::fill_n(out, 2 * stride, Mark{});
  return marks;
}

void SearchGrid::wipe(const Instance& maze, Scratch& scratch) {
  // The marks are flooded a block at a time. Blocks divide the rows evenly.
  const Numbering numbering(maze.grid->size());
  const std::size_t stride = numbering.stride();
  const std::size_t block = stride % 64 == 0 ? 64 : 8;
  auto* const marks = scratch.get<std::uint8_t>(Scratch::Use::marks, numbering.limit());
  Stack<std::uint32_t> wiped(scratch);
  const auto visit = [&](std::size_t first) {
    std::uint64_t all = 0;
    for (std::size_t at = first; at < first + block; at += 8) {
      std::uint64_t word = 0;
      std::memcpy(&word, marks + at, sizeof word);
      all |= word;
    }
    if ((all & ~spread_bits.back()) == 0) return;
    for (std::uint8_t& mark : std::span(marks + first, block)) mark = mark != 0 ? fresh : 0;
    wiped.push(static_cast<std::uint32_t>(first));
  };
  for (const Cell end : {maze.start, maze.goal})
    visit(index_of(numbering.node(end)) / block * block);
  while (!wiped.empty()) {
    const std::size_t first = wiped.pop();
    for (const std::size_t row : {first - stride, first, first + stride}) {
      for (const std::size_t next : {row - block, row, row + block}) visit(next);
    }
  }
  scratch.note_marks_wiped();
}

Path SearchGrid::trace_back(SearchGrid grid, Node start, Node end, Scratch& scratch) {
  std::array<Offset, 8> offsets{};
  std::ranges::transform(steps, offsets.begin(), [&](Cell step) { return grid.offset(step); });
  Stack<Node> trail(scratch);
  trail.push(end);
  for (Node node = end; node != start;) {
    node = node - offsets[grid.arrival(node)];
    trail.push(node);
  }
  Path path(trail.size());
  std::ranges::transform(trail.items(), path.rbegin(), [&](Node node) { return grid.cell(node); });
  return path;
}

}  // namespace mazemark::solvers
