// Recursive division, on an explicit stack: wall a chamber in two, leave one door, and go on with
// both parts until they are corridors.
#include "chamber.hpp"

namespace mazemark::generators {
namespace {

void open_corridor(Rooms& rooms, const Chamber& corridor) {
  const Direction along = corridor.rows == 1 ? right : down;
  Room room = rooms.at(corridor.top, corridor.left);
  for (int doors = corridor.rows + corridor.cols - 2; doors > 0; --doors) {
    rooms.open_door(room, along);
    room = rooms.beside(room, along);
  }
}

void carve(Rooms& rooms, Random& random) {
  std::vector<Chamber> waiting{{0, 0, rooms.rows(), rooms.cols()}};
  while (!waiting.empty()) {
    Chamber chamber = waiting.back();
    waiting.pop_back();
    while (chamber.rows > 1 && chamber.cols > 1) {
      const Cut cut = cut_at_random(chamber, random);
      rooms.open_door(rooms.at(cut.door_room.row, cut.door_room.col), cut.side);
      waiting.push_back(cut.second);
      chamber = cut.first;
    }
    open_corridor(rooms, chamber);
  }
}

}  // namespace

GeneratorKind division() {
  return carved("division", "recursive division: long straight walls with one door each", carve);
}

}  // namespace mazemark::generators
