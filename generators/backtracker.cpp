// Randomised depth-first search: dig on while there is a fresh neighbour, else step back.
#include "mazemark/rooms.hpp"

namespace mazemark::generators {
namespace {

void carve(Rooms& rooms, Random& random) {
  std::vector<Room> trail;
  Room room = rooms.random_room(random);
  rooms.visit(room);
  for (std::uint32_t remaining = rooms.count() - 1; remaining > 0; --remaining) {
    DirectionSet fresh = rooms.fresh_sides(room);
    while (fresh == 0) {
      room = trail.back();
      trail.pop_back();
      fresh = rooms.fresh_sides(room);
    }
    trail.push_back(room);
    room = rooms.dig(room, random_side(fresh, random));
  }
}

}  // namespace

GeneratorKind backtracker() {
  return carved("backtracker", "depth-first digging: long winding passages, few dead ends", carve);
}

}  // namespace mazemark::generators
