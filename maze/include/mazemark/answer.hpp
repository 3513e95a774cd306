// Judges the answers of models, and the labels of datasets: a set of cells, or a walk.
#pragma once

#include <bitset>
#include <string_view>

#include "mazemark/goal_field.hpp"

namespace mazemark {

/// The first two are legal.
enum class Grade : std::uint8_t { optimal, too_long, wall, gap, stray_cell, wrong_end, no_path };
inline constexpr std::array<std::string_view, 7> grade_names{
    "optimal", "too_long", "wall", "gap", "stray_cell", "wrong_end", "no_path"};

/// The orders of right, down, left and up, as `std::next_permutation` gives them from that one.
using TieOrders = std::bitset<24>;

struct Marking {
  Grade grade;
  /// An optimal set of cells is this path. It is empty if there is none.
  Path path{};
  /// Each of these orders leads along that path.
  TieOrders orders{};
};

/// `marked` has the answer's cells open. They are legal if none is a wall and, with the two ends,
/// they are one piece. Where the goal is cut off, to mark nothing is optimal.
Marking grade_cells(const Instance& maze, const GoalField& field, Grid marked);

/// A walk lists every cell from the start to the goal. An empty one says that there is no path.
Grade grade_walk(const Instance& maze, const GoalField& field, const Path& walk);

}  // namespace mazemark
