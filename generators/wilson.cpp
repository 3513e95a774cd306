// Wilson (1996): walk at random from each room until the tree is met, and add the walk without
// its loops. Keeping only the last exit from each room erases the loops. Every tree is as likely.
#include "random_walk.hpp"

namespace mazemark::generators {
namespace {

enum class Exit : std::uint8_t {};

void carve(Rooms& rooms, Random& random) {
  std::vector<Exit> last_exits(rooms.index_limit());
  RandomDirections directions(random);
  // Any root gives a uniform tree; the centre is the quickest to find.
  rooms.visit(rooms.at(rooms.rows() / 2, rooms.cols() / 2));

  for (Room first = 0; first < rooms.index_limit(); ++first) {
    if (!rooms.is_fresh(first)) continue;
    for (Room room = first;;) {
      const Direction side = directions.next();
      const Room next = rooms.beside(room, side);
      last_exits[room] = Exit(side);
      if (rooms.is_visited(next)) break;
      if (rooms.is_fresh(next)) [[likely]]
        room = next;
    }
    for (Room room = first; rooms.is_fresh(room);) {
      const auto side = static_cast<Direction>(last_exits[room]);
      rooms.attach(room, side);
      room = rooms.beside(room, side);
    }
  }
}

}  // namespace

GeneratorKind wilson() {
  GeneratorKind kind =
      carved("wilson", "a uniform spanning tree, by loop-erased random walks", carve);
  kind.longest_side = longest_walkable_side;
  return kind;
}

}  // namespace mazemark::generators
