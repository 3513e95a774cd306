#include "mazemark/distinct.hpp"

#include "mazemark/symmetry.hpp"

namespace mazemark {

Distinct::Key::Key(const Maze& maze)
    : redraws(std::get<MazeId>(maze.origin).draw.redraws),
      walls(canonical_hash(*maze.instance.grid)),
      checksum(checksum_of(maze.instance)) {}

bool Distinct::is_taken(std::uint64_t walls, std::uint64_t checksum) const {
  return walls_found_ ? checksums_.contains(checksum) : walls_.contains(walls);
}

void Distinct::take(const Key& key) {
  walls_.insert(key.walls);
  if (remedy_ == WhenWallsRunOut::vary_endpoints) checksums_.insert(key.checksum);
}

std::optional<Maze> Distinct::replacement(std::uint64_t index, const Key& key) {
  if (!is_taken(key.walls, key.checksum)) {
    take(key);
    return std::nullopt;
  }
  const auto is_repeat = [&](const Instance& other, std::uint64_t walls) {
    return is_taken(walls, checksum_of(other));
  };
  try {
    Maze maze = Source::Reader(source_).at(index).load({stop_, key.redraws + 1, is_repeat});
    take(Key(maze));
    return maze;
  } catch (const WorkError&) {
    if (remedy_ == WhenWallsRunOut::fail) throw;
    if (walls_found_)
      throw WorkError("found only {} different mazes; ask for fewer or larger ones", index);
    walls_found_ = walls_.size();
    return replacement(index, key);
  }
}

}  // namespace mazemark
