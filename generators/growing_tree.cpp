// Growing tree (Pullen): keep a list of active rooms, pick one by some rule, and dig from it or,
// if it has no fresh neighbour, retire it. Picking the newest is the backtracker.
#include "mazemark/rooms.hpp"

namespace mazemark::generators {
namespace {

enum class Pick : std::uint8_t { mixed, newest, oldest, random };

/// Rooms in order of age. A retired room leaves a gap, and gaps are closed in bulk.
class ActiveRooms {
 public:
  void add(Room room) { rooms_.push_back(room); }
  [[nodiscard]] Room at(std::size_t place) const { return rooms_[place]; }

  std::size_t pick(Pick rule, Random& random) {
    if (rule == Pick::mixed) rule = random.coin() ? Pick::newest : Pick::random;
    if (rule == Pick::newest) return rooms_.size() - 1;
    if (rule == Pick::oldest) {
      while (rooms_[oldest_] == gap) ++oldest_;
      return oldest_;
    }
    while (true) {
      const std::size_t place = random.below(rooms_.size());
      if (rooms_[place] != gap) return place;
    }
  }

  void retire(std::size_t place) {
    rooms_[place] = gap;
    for (++gaps_; rooms_.back() == gap; --gaps_) rooms_.pop_back();
    if (2 * gaps_ <= rooms_.size()) return;
    std::erase(rooms_, gap);
    gaps_ = 0;
    oldest_ = 0;
  }

 private:
  static constexpr Room gap = 0;  // lies in the rim
  std::vector<Room> rooms_;
  std::size_t gaps_ = 0;
  std::size_t oldest_ = 0;
};

void carve(Rooms& rooms, Random& random, Pick rule) {
  ActiveRooms active;
  active.add(rooms.random_room(random));
  rooms.visit(active.at(0));
  for (std::uint32_t remaining = rooms.count() - 1; remaining > 0;) {
    const std::size_t place = active.pick(rule, random);
    if (const DirectionSet fresh = rooms.fresh_sides(active.at(place))) {
      active.add(rooms.dig(active.at(place), random_side(fresh, random)));
      --remaining;
    } else {
      active.retire(place);
    }
  }
}

}  // namespace

GeneratorKind growing_tree() {
  const std::vector<std::string> rules{"mixed", "newest", "oldest", "random"};
  return carved("growing-tree", "digs from a list of active rooms; the pick rule sets the texture",
                {choice_parameter("pick", rules, "which room (mixed is half newest, half random)")},
                [rules](const Arguments& arguments) -> Carve {
                  const auto rule =
                      static_cast<Pick>(parse_name(arguments.text("pick"), "pick", rules));
                  return [rule](Rooms& rooms, Random& random) { carve(rooms, random, rule); };
                });
}

}  // namespace mazemark::generators
