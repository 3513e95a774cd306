// Aldous (1990) and Broder (1989): walk at random, and open the door by which each room is first
// entered. Every tree is as likely.
#include "random_walk.hpp"

namespace mazemark::generators {
namespace {

void carve(Rooms& rooms, Random& random) {
  RandomDirections directions(random);
  Room room = rooms.random_room(random);
  rooms.visit(room);
  for (std::uint32_t remaining = rooms.count() - 1; remaining > 0;) {
    const Direction side = directions.next();
    const Room next = rooms.beside(room, side);
    if (rooms.is_visited(next)) [[likely]] {
      room = next;
    } else if (rooms.is_fresh(next)) {
      room = rooms.dig(room, side);
      --remaining;
    }
  }
}

}  // namespace

GeneratorKind aldous_broder() {
  GeneratorKind kind =
      carved("aldous-broder", "a uniform spanning tree, by one long random walk", carve);
  kind.longest_side = longest_walkable_side;
  kind.nanoseconds_a_cell = 16;
  return kind;
}

}  // namespace mazemark::generators
