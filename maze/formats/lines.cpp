#include "mazemark/lines.hpp"

#include <algorithm>

#include "mazemark/errors.hpp"

namespace mazemark {

std::vector<Line> lines_of(std::string_view bytes) {
  constexpr std::size_t max_lines = 1U << 24U;
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (bytes.find('\0') != std::string_view::npos) {
    throw InputError("it holds NUL bytes, so it is not UTF-8 text");
  }
  if (bytes.starts_with(byte_order_mark)) bytes.remove_prefix(byte_order_mark.size());

  std::vector<Line> lines;
  while (!bytes.empty()) {
    if (lines.size() == max_lines) throw InputError("it has more than {} lines", max_lines);
    const auto end = std::ranges::find_if(bytes, [](char c) { return c == '\n' || c == '\r'; });
    lines.push_back({lines.size() + 1, {bytes.begin(), end}});
    bytes = {end, bytes.end()};
    // Python's csv module ends lines with two returns on Windows.
    const std::string_view line_end = bytes.starts_with("\r\r\n") ? "\r\r\n" : "\r\n";
    if (!bytes.empty()) bytes.remove_prefix(bytes.starts_with(line_end) ? line_end.size() : 1);
  }
  return lines;
}

}  // namespace mazemark
