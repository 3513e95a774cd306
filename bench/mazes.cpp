#include "mazemark/mazes.hpp"

#include <xxhash.h>

#include <algorithm>

#include "mazemark/random.hpp"

namespace mazemark {

std::uint64_t checksum_of(const Instance& instance) {
  std::uint64_t sum = instance.grid->checksum();
  for (const int part :
       {instance.start.row, instance.start.col, instance.goal.row, instance.goal.col}) {
    sum = Random::scramble(sum + part);
  }
  return sum;
}

void MazeGroup::take_stock(const Maze& maze) {
  moves.insert(maze.instance.moves);
  const std::uint64_t seed =
      checksum + checksum_of(maze.instance) + direction_count(maze.instance.moves);
  checksum = XXH3_64bits_withSeed(maze.id.data(), maze.id.size(), seed);
}

void Mazes::add(std::shared_ptr<MazeGroup> group) {
  if (group->size() == 0) return;
  moves.insert(group->moves.begin(), group->moves.end());
  checksum = Random::scramble(checksum + group->checksum);
  parts_.push_back({std::move(group), size_, cells_});
  size_ += parts_.back().group->size();
  cells_ += parts_.back().group->cells();
}

std::size_t Mazes::part_of(std::uint64_t index) const {
  return std::ranges::upper_bound(parts_, index, {}, &Part::first_index) - parts_.begin() - 1;
}

PendingMaze Mazes::at(std::uint64_t index) {
  for (const std::size_t wanted = part_of(index); current_part_ < wanted; ++current_part_) {
    parts_[current_part_].group->close();
  }
  const Part& part = parts_[current_part_];
  PendingMaze maze = part.group->at(index - part.first_index);
  maze.index = index;
  return maze;
}

double Mazes::share_before(std::uint64_t index) const {
  if (index >= size_) return 1;
  const Part& part = parts_[part_of(index)];
  const double within =
      static_cast<double>(index - part.first_index) / static_cast<double>(part.group->size());
  return (part.cells_before + within * part.group->cells()) / cells_;
}

}  // namespace mazemark
