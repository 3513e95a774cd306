// A path that a program has drawn into its copy of the maze.
#pragma once

#include <set>
#include <string>

#include "mazemark/instance.hpp"

namespace mazemark {

/// The symbols on the open cells of every drawing of the maze in the output.
std::set<std::string> symbols_drawn_in(std::string_view output, const Instance& maze);

/// Follows the symbols from the start, in the last drawing that has one. The path is empty if there
/// is nothing to follow, and illegal if the symbols are not one path.
Path path_drawn_in(std::string_view output, const Instance& maze, std::string_view symbols);

}  // namespace mazemark
