#include "mazemark/rooms.hpp"
#include "steps.hpp"

namespace mazemark {
namespace {

bool is_dead_end(const Grid& grid, Cell room) {
  int doors = 0;
  for (Direction side = 0; side < 4; ++side) doors += grid.is_open(room + steps[side]) ? 1 : 0;
  return doors == 1;
}

Cell next_room(Cell room, Direction side) { return room + steps[side] + steps[side]; }

}  // namespace

void braid(Grid& grid, double share, Random& random) {
  std::vector<Cell> dead_ends;
  for (int row = 1; row < grid.height() - 1; row += 2) {
    for (int col = 1; col < grid.width() - 1; col += 2) {
      if (is_dead_end(grid, {row, col})) dead_ends.push_back({row, col});
    }
  }

  std::int64_t to_open = std::llround(share * static_cast<double>(dead_ends.size()));
  while (to_open > 0 && !dead_ends.empty()) {
    const Cell room = random.take_from(dead_ends);
    DirectionSet shut = 0;
    for (Direction side = 0; side < 4; ++side) {
      if (!grid.is_open(room + steps[side]) && grid.is_open(next_room(room, side))) {
        shut |= 1U << side;
      }
    }
    if (shut == 0 || !is_dead_end(grid, room)) continue;
    const Direction side = random_side(shut, random);
    to_open -= is_dead_end(grid, next_room(room, side)) ? 2 : 1;
    grid.open(room + steps[side]);
  }
}

}  // namespace mazemark
