// A picture of a maze may have light parts that are no floor, such as a title bar or grid lines.
#pragma once

#include "sketch.hpp"

namespace mazemark::formats {

/// Throws InputError if thin lines part the walls into equal squares.
void refuse_grid_lines(const Grid& grid);

/// Throws InputError if the shortest path needs the pixels around a maze that has no outer wall.
void refuse_way_round(const Sketch& sketch, const ReadOptions& options);

}  // namespace mazemark::formats
