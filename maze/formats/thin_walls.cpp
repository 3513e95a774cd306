#include "thin_walls.hpp"

namespace mazemark::formats {

Sketch walled_rooms(std::uint64_t columns, std::uint64_t rows) {
  Sketch sketch{
      Grid(checked_size(2 * std::min(columns, max_side) + 1, 2 * std::min(rows, max_side) + 1))};
  for (int row = 0; row < static_cast<int>(rows); ++row) {
    for (int col = 0; col < static_cast<int>(columns); ++col)
      sketch.grid.open(cell_of_room(row, col));
  }
  sketch.has_thin_walls = true;
  sketch.notes.push_back(fmt::format(
      "it has walls between {} rows of {} rooms, so a step from room to room is two moves", rows,
      columns));
  return sketch;
}

void mark_cell(Sketch& sketch, Cell cell, char mark, std::size_t line) {
  if (mark == 'G') sketch.goals.push_back(cell);
  if (mark != 'S') return;
  if (sketch.start)
    fail(line, "two starts, at {} and {}", to_string(*sketch.start), to_string(cell));
  sketch.start = cell;
}

}  // namespace mazemark::formats
