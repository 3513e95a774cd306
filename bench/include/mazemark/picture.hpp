// Searches side by side: walls, visited cells shaded in order of visit, and the path.
#pragma once

#include <string>

#include "mazemark/referee.hpp"

namespace mazemark {

enum class PictureKind : std::uint8_t { png, svg, animated_svg };

/// The bytes of the file. The results must have their traces.
std::string draw_picture(const Instance& instance, const Lineup& lineup, const Results& results,
                         PictureKind kind);

}  // namespace mazemark
