// Kruskal (1956) on random weights: take doors in random order, and open each one that joins
// two separate parts.
#include "mazemark/rooms.hpp"

namespace mazemark::generators {
namespace {

/// Union by size with path halving. A root holds its negated size.
class DisjointSets {
 public:
  explicit DisjointSets(std::size_t count) : parents_(count, -1) {}

  /// Returns false if they were one set already.
  bool unite(Room a, Room b) {
    a = find(a);
    b = find(b);
    if (a == b) return false;
    if (parents_[a] > parents_[b]) std::swap(a, b);
    parents_[a] += parents_[b];
    parents_[b] = static_cast<int>(a);
    return true;
  }

 private:
  Room find(Room room) {
    while (parents_[room] >= 0) {
      const Room parent = parents_[room];
      if (parents_[parent] < 0) return parent;
      room = parents_[room] = parents_[parent];
    }
    return room;
  }

  std::vector<int> parents_;
};

/// Each door is twice its room, plus `right` or `down`.
std::vector<std::uint32_t> shuffled_doors(const Rooms& rooms, Random& random) {
  std::vector<std::uint32_t> doors(2 * rooms.count() - rooms.rows() - rooms.cols());
  std::uint32_t count = 0;
  const auto insert = [&](std::uint32_t door) {
    const std::uint32_t place = random.below(count + 1);
    doors[count++] = doors[place];
    doors[place] = door;
  };
  for (int row = 0; row < rooms.rows(); ++row) {
    for (int col = 0; col < rooms.cols(); ++col) {
      if (col + 1 < rooms.cols()) insert(2 * rooms.at(row, col) + right);
      if (row + 1 < rooms.rows()) insert(2 * rooms.at(row, col) + down);
    }
  }
  return doors;
}

void carve(Rooms& rooms, Random& random) {
  DisjointSets parts(rooms.index_limit());
  for (const std::uint32_t door : shuffled_doors(rooms, random)) {
    const Room room = door / 2;
    const Direction side = door % 2;
    if (parts.unite(room, rooms.beside(room, side))) rooms.open_door(room, side);
  }
}

}  // namespace

GeneratorKind kruskal() {
  return carved("kruskal", "a minimum spanning tree by merging parts: many short dead ends", carve);
}

}  // namespace mazemark::generators
