// Hub labels of the graph of subgoals, by pruned landmark labelling (Akiba, Iwata and Yoshida,
// 2013). Each vertex lists its costs to some hubs, so that any two share a hub on a shortest path
// between them.
#pragma once

#include <optional>
#include <span>

#include "subgoals.hpp"

namespace mazemark::solvers {

/// A label holds many costs, so they are short. Like a Weight's, their two units are in the ratio
/// of a convergent of √2, and sort paths of under 33,461 diagonals exactly.
using ShortWeight = std::uint32_t;
constexpr ShortWeight short_weight_of(Length length, Moves moves) {
  return moves == Moves::four ? length.straight
                              : 33'461 * length.straight + 47'321 * length.diagonal;
}

struct HubLabels {
  /// With `longest_side`, this keeps every shortest path under that many diagonals.
  static constexpr ShortWeight dearest = 1U << 29U;
  static constexpr int longest_side = 4096;

  struct Entry {
    /// Hubs are numbered from 0, the most useful first.
    std::uint32_t hub;
    ShortWeight cost;
  };
  /// A node of a hub's tree of shortest paths. The hub is its own parent.
  struct Waypoint {
    std::uint16_t row;
    std::uint16_t col;
    std::uint32_t parent;
  };

  /// Each vertex has the entries from its own first to the next one's.
  std::vector<std::uint32_t> first_entries;
  std::vector<Entry> entries;
  /// Each entry has its place in `trees` here.
  std::vector<std::uint32_t> waypoints;
  /// A parent lies just before its largest child, so a path meets few cache misses.
  std::vector<Waypoint> trees;

  [[nodiscard]] std::uint64_t bytes() const {
    return std::span(first_entries).size_bytes() + std::span(entries).size_bytes() +
           std::span(waypoints).size_bytes() + std::span(trees).size_bytes();
  }
};

/// Gives nothing if that would take more than `most_entries`, or far more work than so many usually
/// do, or a cost above `dearest`. The outcome is the same on every machine.
std::optional<HubLabels> label_hubs(const Subgoals& subgoals, Moves moves,
                                    std::uint64_t most_entries);

}  // namespace mazemark::solvers
