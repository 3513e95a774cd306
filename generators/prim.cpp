// Prim (1957): grow one tree from a random room. True Prim takes the lightest door out of it, on
// random weights. What maze libraries call Prim is usually one of the two variants.
#include <queue>

#include "mazemark/rooms.hpp"

namespace mazemark::generators {
namespace {

/// A door is four times its room, plus its side.
using Door = std::uint32_t;

/// `offer(door)` is told of each door out of the tree; `take()` gives one of them back.
template <class Offer, class Take>
void grow_by_doors(Rooms& rooms, Random& random, Offer offer, Take take) {
  Room room = rooms.random_room(random);
  rooms.visit(room);
  for (std::uint32_t remaining = rooms.count() - 1; remaining > 0; --remaining) {
    for (DirectionSet fresh = rooms.fresh_sides(room); fresh != 0; fresh &= fresh - 1) {
      offer(4 * room + std::countr_zero(fresh));
    }
    Door door = take();
    while (!rooms.is_fresh(rooms.beside(door / 4, door % 4))) door = take();
    room = rooms.dig(door / 4, door % 4);
  }
}

void by_weight(Rooms& rooms, Random& random) {
  // The weight is the high half, so equal weights go by door and the order is total.
  std::priority_queue<std::uint64_t> doors;
  const auto offer = [&](Door door) { doors.push(random.next() << 32U | door); };
  const auto take = [&] {
    const auto door = static_cast<Door>(doors.top());
    doors.pop();
    return door;
  };
  grow_by_doors(rooms, random, offer, take);
}

void by_random_edge(Rooms& rooms, Random& random) {
  std::vector<Door> doors;
  grow_by_doors(
      rooms, random, [&](Door door) { doors.push_back(door); },
      [&] { return random.take_from(doors); });
}

void by_random_cell(Rooms& rooms, Random& random) {
  std::vector<Room> frontier;
  Room room = rooms.random_room(random);
  rooms.visit(room);
  for (std::uint32_t remaining = rooms.count() - 1; remaining > 0; --remaining) {
    for (DirectionSet fresh = rooms.fresh_sides(room); fresh != 0; fresh &= fresh - 1) {
      frontier.push_back(rooms.beside(room, std::countr_zero(fresh)));
      rooms.reserve(frontier.back());
    }
    room = random.take_from(frontier);
    rooms.attach(room, random_side(rooms.visited_sides(room), random));
  }
}

}  // namespace

GeneratorKind prim() {
  GeneratorKind kind = carved(
      "prim", "a minimum spanning tree grown from one room: many short dead ends",
      {choice_parameter("variant", {"weights", "edge", "cell"}, "what it takes from the frontier")},
      [](const Arguments& arguments) {
        const std::string& variant = arguments.text("variant");
        if (variant == "weights") return by_weight;
        return variant == "edge" ? by_random_edge : by_random_cell;
      });
  kind.nanoseconds_a_cell = 35;
  return kind;
}

}  // namespace mazemark::generators
