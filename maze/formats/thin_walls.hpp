// Files that have walls between rooms become carved grids, so a step from room to room is two
// moves.
#pragma once

#include "sketch.hpp"

namespace mazemark::formats {

/// Starts with every room open and every wall standing.
Sketch walled_rooms(std::uint64_t columns, std::uint64_t rows);

constexpr Cell cell_of_room(int row, int col) { return {2 * row + 1, 2 * col + 1}; }

/// Records a start or a goal for `S` or `G`. Throws InputError for a second start.
void mark_cell(Sketch& sketch, Cell cell, char mark, std::size_t line);

}  // namespace mazemark::formats
