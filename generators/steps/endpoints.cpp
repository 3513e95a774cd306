#include "mazemark/regions.hpp"
#include "mazemark/rooms.hpp"
#include "steps.hpp"

namespace mazemark {
namespace {

using Endpoints = std::pair<Cell, Cell>;

Endpoints force_corners(Grid& grid) {
  const Cell last{grid.height() - 1, grid.width() - 1};
  grid.open({0, 0});
  grid.open(last);
  return {{0, 0}, last};
}

Endpoints corners(Grid& grid, Layout layout) {
  if (layout == Layout::field) return force_corners(grid);
  if (layout == Layout::lattice) {
    const Size rooms = rooms_in(grid.size());
    return {{1, 1}, {2 * rooms.height - 1, 2 * rooms.width - 1}};
  }
  const Grid region = largest_region(grid);
  return {region.nth_open(0), region.nth_open(region.open_count() - 1)};
}

/// Different cells, unless only one is open.
Endpoints two_open_cells(const Grid& grid, Random& random) {
  const auto count = static_cast<std::uint32_t>(grid.open_count());
  const std::uint32_t first = random.below(count);
  const std::uint32_t second = count == 1 ? first : (first + 1 + random.below(count - 1)) % count;
  return {grid.nth_open(first), grid.nth_open(second)};
}

Endpoints far_ends(const Grid& region) {
  const Cell start = farthest_from(region, region.nth_open(0));
  return {start, farthest_from(region, start)};
}

Endpoints choose(Grid& grid, const GeneratorKind& kind, EndpointRule rule, Random& random) {
  if (kind.layout != Layout::lattice && grid.open_count() == 0) return force_corners(grid);
  if (rule == EndpointRule::corners) return corners(grid, kind.layout);
  if (rule == EndpointRule::random) return two_open_cells(grid, random);
  const auto within = [&](const Grid& region) {
    return rule == EndpointRule::connected ? two_open_cells(region, random) : far_ends(region);
  };
  return kind.one_region ? within(grid) : within(largest_region(grid));
}

}  // namespace

Instance place_endpoints(Grid grid, const GeneratorKind& kind, EndpointRule rule, Random& random) {
  const auto [start, goal] = choose(grid, kind, rule, random);
  return {std::make_shared<const Grid>(std::move(grid)), start, goal};
}

}  // namespace mazemark
