// What people put around a typed maze: titles, a size line, blank lines, code fences.
#pragma once

#include "sketch.hpp"

namespace mazemark::formats {

/// Two numbers that are rows and columns, in either order.
struct SizeLine {
  std::size_t line = 0;
  std::uint64_t first = 0;
  std::uint64_t second = 0;

  [[nodiscard]] bool fits(std::uint64_t rows, std::uint64_t cols) const {
    return (first == rows && second == cols) || (first == cols && second == rows);
  }
  /// Throws unless it fits.
  void require_fit(Size size) const;
};

struct Body {
  /// The lines start just after the heading. Blank lines are kept, as they can be rows of floor.
  Lines lines;
  std::optional<SizeLine> size;
};

/// This is also true of a spreadsheet's empty row.
bool is_blank(std::string_view text);

/// The first line that is not blank, trimmed; empty if there is none.
std::string_view first_text(Lines lines);

/// The lines in which a format must show itself. They leave room for a title.
Lines head_of(Lines lines);

Body body_of(Lines lines);

}  // namespace mazemark::formats
