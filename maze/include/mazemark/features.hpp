// Figures that describe a maze or a path, and so help to explain a search's work.
#pragma once

#include <vector>

#include "mazemark/instance.hpp"

namespace mazemark {

/// All but `reachable` describe the start's region with straight moves.
struct Features {
  /// These cells can be reached from the start under the rules. The start is one of them.
  std::uint64_t reachable = 0;
  /// These cells have one open neighbour.
  std::uint64_t dead_ends = 0;
  /// These cells have three or four.
  std::uint64_t junctions = 0;
  /// The region surrounds this many islands of wall.
  std::uint64_t loops = 0;

  friend bool operator==(const Features&, const Features&) = default;
};

/// A caller that has the start's `region` spares the search for it.
Features features_of(const Instance& maze, const Grid* region = nullptr);

/// Gives the features of many queries of one grid, which as a rule start in a few regions.
class FeatureCache {
 public:
  Features of(const Instance& query);

 private:
  std::weak_ptr<const Grid> grid_;
  Rules rules_;
  std::vector<std::pair<Grid, Features>> regions_;
};

/// Counts the changes of direction in a path that lists every cell.
std::uint64_t turns_in(const Path& path);

}  // namespace mazemark
