#pragma once

#include <string_view>
#include <vector>

namespace mazemark {

struct Line {
  /// Lines are counted from 1.
  std::size_t number = 0;
  std::string_view text;
};

/// Splits UTF-8 text at any kind of line end and drops a byte-order mark.
std::vector<Line> lines_of(std::string_view bytes);

}  // namespace mazemark
