// Judges the answers that are no list of cells: a mask that marks a path, and a bare length.
#pragma once

#include <bitset>

#include "mazemark/checker.hpp"
#include "mazemark/goal_field.hpp"

namespace mazemark {

/// The orders of right, down, left and up, as `std::next_permutation` gives them from that one.
using TieOrders = std::bitset<24>;

struct MaskVerdict {
  /// A mask with no fault, or with `not_shortest`, is legal.
  Fault fault;
  /// A legal mask is this path. It is empty if there is none.
  Path path{};
  /// Each of these orders leads along that path.
  TieOrders orders{};
};

/// `marked` has the answer's cells open. They are legal if none is a wall and, with the two ends,
/// they are one unbranched path from the start to the goal. Where the goal is cut off, to mark
/// nothing is optimal.
MaskVerdict check_mask(const Instance& maze, const GoalField& field, Grid marked);

/// Judges the claim that there is a path by straight moves, and that it has this length if one is
/// given. `check_bound` can then hold it to the shortest.
Verdict check_claim(const Instance& maze, std::optional<std::uint32_t> length);

}  // namespace mazemark
