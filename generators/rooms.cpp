// Open chambers joined by doors. Starting from one hall, the largest chamber is walled in two,
// with a door, until the density is as near as one more wall can bring it.
#include <queue>

#include "chamber.hpp"
#include "steps/steps.hpp"

namespace mazemark::generators {
namespace {

constexpr int native_area = 20;

int area(const Chamber& chamber) { return chamber.rows * chamber.cols; }

struct IsSmaller {
  bool operator()(const Chamber& a, const Chamber& b) const {
    return std::tuple(area(a), a.top, a.left) < std::tuple(area(b), b.top, b.left);
  }
};

void open_floor(Grid& grid, const Chamber& chamber) {
  for (int row = 2 * chamber.top + 1; row < 2 * (chamber.top + chamber.rows); ++row) {
    for (int col = 2 * chamber.left + 1; col < 2 * (chamber.left + chamber.cols); ++col)
      grid.open({row, col});
  }
}

Grid build(Size size, Density density, Random& random) {
  const Size lattice = rooms_in(size);
  const auto wanted = static_cast<std::int64_t>(walls_at(density.value_or(1), size));
  auto walls =
      static_cast<std::int64_t>(size.cells() - (2 * lattice.width - 1) * (2 * lattice.height - 1));
  const int small_enough = density ? 1 : native_area;

  Grid grid(size);
  std::priority_queue<Chamber, std::vector<Chamber>, IsSmaller> chambers;
  chambers.push({0, 0, lattice.height, lattice.width});
  while (!chambers.empty()) {
    const Chamber chamber = chambers.top();
    chambers.pop();
    // Dividing a corridor adds no wall: the door fills it.
    if (area(chamber) > small_enough && chamber.rows > 1 && chamber.cols > 1) {
      const Cut cut = cut_at_random(chamber, random);
      const int length = 2 * (cut.side == down ? chamber.cols : chamber.rows) - 2;
      if (walls + length / 2 < wanted) {
        walls += length;
        grid.open(cut.door_room + cut.door_room + Cell{1, 1} + steps[cut.side]);
        chambers.push(cut.first);
        chambers.push(cut.second);
        continue;
      }
    }
    open_floor(grid, chamber);
  }
  return grid;
}

}  // namespace

GeneratorKind rooms() {
  return {.name = "rooms",
          .summary = "open chambers joined by doors; more density means smaller chambers",
          .layout = Layout::lattice,
          .one_region = true,
          .make = [](const Arguments&) { return build; }};
}

}  // namespace mazemark::generators
