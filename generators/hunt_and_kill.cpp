// Hunt and kill (Pullen): dig at random until stuck, then hunt in reading order for a fresh room
// beside the maze. Starting at the top left makes that the first fresh room, so the hunt never
// has to look back.
#include "mazemark/rooms.hpp"

namespace mazemark::generators {
namespace {

void dig_until_stuck(Rooms& rooms, Room room, Random& random) {
  while (const DirectionSet fresh = rooms.fresh_sides(room)) {
    room = rooms.dig(room, random_side(fresh, random));
  }
}

void carve(Rooms& rooms, Random& random) {
  rooms.visit(rooms.at(0, 0));
  dig_until_stuck(rooms, rooms.at(0, 0), random);
  for (Room room = 0; room < rooms.index_limit(); ++room) {
    if (!rooms.is_fresh(room)) continue;
    rooms.attach(room, random_side(rooms.visited_sides(room), random));
    dig_until_stuck(rooms, room, random);
  }
}

}  // namespace

GeneratorKind hunt_and_kill() {
  return carved("hunt-and-kill", "random digging that restarts beside the maze: long passages",
                carve);
}

}  // namespace mazemark::generators
