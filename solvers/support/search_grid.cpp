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

void SearchGrid::unpack(const Grid& grid, Numbering numbering, Mark* marks) {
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
  std::fill_n(out, stride, Mark{});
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
