#include "mazemark/regions.hpp"
#include "mazemark/rooms.hpp"
#include "steps.hpp"

namespace mazemark {
namespace {

using Endpoints = std::pair<Cell, Cell>;

constexpr int starts_tried = 32;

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
  const auto [first, second] = two_of(grid.open_count(), random);
  return {grid.nth_open(first), grid.nth_open(second)};
}

Endpoints two_rooms(Size size, Random& random) {
  const Size rooms = rooms_in(size);
  const auto cell_of = [&](std::uint32_t number) {
    const int room = static_cast<int>(number);
    return Cell{room / rooms.width * 2 + 1, room % rooms.width * 2 + 1};
  };
  const auto [first, second] = two_of(rooms.cells(), random);
  return {cell_of(first), cell_of(second)};
}

std::optional<Endpoints> cells_apart(const Grid& grid, std::uint32_t moves, Random& random) {
  const auto open = static_cast<std::uint32_t>(grid.open_count());
  for (int tries = 0; tries < starts_tried && moves < open; ++tries) {
    const Cell start = grid.nth_open(random.below(open));
    if (const std::vector<Cell> goals = cells_at(grid, start, moves); !goals.empty())
      return Endpoints{start, goals[random.below(goals.size())]};
  }
  return std::nullopt;
}

std::optional<Endpoints> choose(Grid& grid, const GeneratorKind& kind, EndpointRule rule,
                                Random& random, std::shared_ptr<const Grid>& region) {
  if (rule.kind == EndpointRule::apart) return cells_apart(grid, rule.fewest_moves, random);
  if (rule == EndpointRule::rooms) return two_rooms(grid.size(), random);
  if (kind.layout != Layout::lattice && grid.open_count() == 0) return force_corners(grid);
  if (rule == EndpointRule::corners) return corners(grid, kind.layout);
  if (rule == EndpointRule::random) return two_open_cells(grid, random);
  if (!kind.one_region) region = std::make_shared<const Grid>(largest_region(grid));
  const Grid& within = region ? *region : grid;
  return rule == EndpointRule::connected ? two_open_cells(within, random) : far_ends(within);
}

}  // namespace

std::optional<BuiltMaze> place_endpoints(Grid grid, const GeneratorKind& kind, EndpointRule rule,
                                         Random& random) {
  std::shared_ptr<const Grid> region;
  const auto ends = choose(grid, kind, rule, random, region);
  if (!ends) return std::nullopt;
  const auto walls = std::make_shared<const Grid>(std::move(grid));
  // In another layout, corners that were forced open can be cut off.
  if (kind.one_region && kind.layout == Layout::lattice) region = walls;
  return BuiltMaze{{walls, ends->first, ends->second}, std::move(region)};
}

}  // namespace mazemark
