// What the words around a maze say of its ends and its walls.
#pragma once

#include "sketch.hpp"

namespace mazemark::formats {

using Numbers = std::vector<std::uint64_t>;

/// The coordinates of the ends, in an order and from a base that the file does not say.
struct Stated {
  std::size_t line = 0;
  Numbers start{};
  Numbers goal{};
  bool counts_from_zero = false;
  bool is_row_first = false;
  /// No word calls them ends, so they may be other numbers.
  bool is_unlabelled = false;
};

Stated ends_named_in(Lines captions);

/// Gives the symbol of a legend such as "0 = wall" or "wall: 0", or nothing.
std::string wall_named_in(Lines captions);

}  // namespace mazemark::formats
