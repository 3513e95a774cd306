// Searches side by side: walls, visited cells shaded in order of visit, and the path.
#pragma once

#include <string>

#include "mazemark/referee.hpp"

namespace mazemark {

enum class PictureKind : std::uint8_t { png, svg, animated_svg };

struct DrawnSearches {
  Results results;
  std::string file;
};

/// Has the lineup solve the maze, and draws what it did.
DrawnSearches draw_searches(const Instance& instance, const Lineup& lineup, PictureKind kind,
                            const std::stop_token& stop);

/// Returns the bytes of a file that shows the walls and the ends.
std::string draw_maze(const Instance& instance, PictureKind kind);

}  // namespace mazemark
