#include "mazemark/distinct.hpp"

#include "mazemark/symmetry.hpp"

namespace mazemark {

std::optional<Maze> Distinct::replacement(std::uint64_t index, std::uint64_t redraws,
                                          std::uint64_t hash) {
  if (seen_.insert(hash).second) return std::nullopt;
  const auto is_taken = [&](std::uint64_t other) { return seen_.contains(other); };
  Maze maze = Source::Reader(source_).at(index).load({stop_, redraws + 1, is_taken});
  seen_.insert(canonical_hash(*maze.instance.grid));
  return maze;
}

}  // namespace mazemark
