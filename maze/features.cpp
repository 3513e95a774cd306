#include "mazemark/features.hpp"

#include <algorithm>
#include <bit>

#include "mazemark/regions.hpp"

namespace mazemark {
namespace {

using Words = std::span<const std::uint64_t>;

/// Each bit says whether the cell to the right of that bit's cell is open.
std::uint64_t to_the_right(Words row, std::size_t word) {
  return row[word] >> 1U | (word + 1 < row.size() ? row[word + 1] << 63U : 0);
}

std::uint64_t to_the_left(Words row, std::size_t word) {
  return row[word] << 1U | (word > 0 ? row[word - 1] >> 63U : 0);
}

Features features_of_region(const Grid& region) {
  const std::vector<std::uint64_t> outside(region.row(0).size());
  // By Euler's formula, loops = 1 + edges - cells - open squares of 2×2. Each edge and square is
  // counted at its top left cell.
  Features features{.loops = 1};
  Words above = outside;
  Words own = region.row(0);
  for (int row = 1; row <= region.height(); ++row) {
    const Words below = row < region.height() ? region.row(row) : outside;
    for (std::size_t word = 0; word < own.size(); ++word) {
      const std::uint64_t cells = own[word];
      const std::uint64_t east = to_the_right(own, word);
      const std::uint64_t west = to_the_left(own, word);
      const std::uint64_t north = above[word];
      const std::uint64_t south = below[word];
      const std::uint64_t has_opposites = (east & west) | (north & south);
      const std::uint64_t has_odd_count = east ^ west ^ north ^ south;
      features.reachable += std::popcount(cells);
      features.dead_ends += std::popcount(cells & has_odd_count & ~has_opposites);
      features.junctions += std::popcount(cells & has_opposites & (east | west) & (north | south));
      features.loops += std::popcount(cells & east & ~(south & to_the_right(below, word)));
      features.loops -= std::popcount(cells & ~south);
    }
    above = own;
    own = below;
  }
  return features;
}

}  // namespace

Features features_of(const Instance& maze, const Grid* region) {
  Features features = region != nullptr ? features_of_region(*region)
                                        : features_of_region(region_of(*maze.grid, maze.start));
  if (!maze.moves.keeps_regions())
    features.reachable = region_of(*maze.grid, maze.start, Moves::eight).open_count();
  return features;
}

Features FeatureCache::of(const Instance& query) {
  constexpr std::size_t most_regions = 16;
  if (grid_.lock() != query.grid || rules_ != query.moves) regions_.clear();
  grid_ = query.grid;
  rules_ = query.moves;
  for (const auto& [region, features] : regions_) {
    if (region.is_open(query.start)) return features;
  }
  if (regions_.size() == most_regions) {
    regions_.erase(std::ranges::min_element(
        regions_, {}, [](const auto& known) { return known.second.reachable; }));
  }
  Grid region = region_of(*query.grid, query.start);
  const Features features = features_of(query, &region);
  regions_.emplace_back(std::move(region), features);
  return features;
}

std::uint64_t turns_in(const Path& path) {
  std::uint32_t turns = 0;
  // A move is known by 4 × its rows + its columns, and sums of that kind are quick to compare.
  const auto place = [&](std::size_t i) { return 4 * path[i].row + path[i].col; };
  for (std::size_t i = 2; i < path.size(); ++i)
    turns += static_cast<std::uint32_t>(place(i) + place(i - 2) != 2 * place(i - 1));
  return turns;
}

}  // namespace mazemark
