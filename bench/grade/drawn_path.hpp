// A path that a program has drawn into its copy of the maze.
#pragma once

#include <set>
#include <string>

#include "drawing.hpp"

namespace mazemark {

/// In place of the symbols of a path, this stands for all numbers from 1 on.
inline constexpr std::string_view step_numbers = "step numbers";

/// Gives the symbols beside the start in any drawing, as a path must begin with one.
std::set<std::string> symbols_drawn_in(const std::vector<Sheet>& sheets, const Instance& maze);

/// A program that only copies its input may print these on the floor.
bool may_be_floor(std::string_view symbols);

/// Follows the symbols from the start, in the last drawing that has one. The path is empty if there
/// is nothing to follow, and illegal if the symbols are not one path.
Path path_drawn_in(const std::vector<Sheet>& sheets, const Instance& maze,
                   std::string_view symbols);

}  // namespace mazemark
