#include "mazemark/mazes.hpp"

#include <algorithm>

namespace mazemark {

void Mazes::add(std::shared_ptr<MazeGroup> group) {
  if (group->size() == 0) return;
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
