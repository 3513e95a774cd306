// Dividing a rectangle of rooms by a wall with one door.
#pragma once

#include "mazemark/rooms.hpp"

namespace mazemark::generators {

/// A chamber is measured in rooms, not cells.
struct Chamber {
  int top = 0;
  int left = 0;
  int rows = 0;
  int cols = 0;
};

struct Cut {
  Chamber first;
  Chamber second;
  /// The door is on this side of this room of the first part.
  Direction side;
  Cell door_room;
};

/// Cuts anywhere, with every inner line of the chamber as likely. It must have two rooms or more.
inline Cut cut_at_random(const Chamber& whole, Random& random) {
  const auto [top, left, rows, cols] = whole;
  const int line = 1 + static_cast<int>(random.below(rows + cols - 2));
  const bool is_level = line < rows;
  const int door = static_cast<int>(random.below(is_level ? cols : rows));
  if (is_level) {
    return {{top, left, line, cols},
            {top + line, left, rows - line, cols},
            down,
            {top + line - 1, left + door}};
  }
  const int width = line - rows + 1;
  return {{top, left, rows, width},
          {top, left + width, rows, cols - width},
          right,
          {top + door, left + width - 1}};
}

}  // namespace mazemark::generators
