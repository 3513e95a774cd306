#include "mazemark/layout.hpp"

#include <charconv>

#include "mazemark/errors.hpp"
#include "mazemark/text.hpp"

namespace mazemark {
namespace {

constexpr std::size_t digits_a_place = 4;

int hex_value(std::string_view digits) {
  std::uint16_t value = 0;
  const char* const end = digits.data() + digits.size();
  if (std::from_chars(digits.data(), end, value, 16).ptr != end)
    throw InputError("its walls must be hex digits, not '{}'", excerpt(digits));
  return value;
}

}  // namespace

std::string layout_of(const Instance& maze) {
  const Size size = maze.grid->size();
  std::string layout;
  for (const Cell end : {maze.start, maze.goal})
    layout += fmt::format("{:0{}x}", size.number_of(end), digits_a_place);
  for (int place = 0; place < static_cast<int>(size.cells());) {
    unsigned digit = 0;
    for (int bit = 0; bit < 4; ++bit)
      digit = 2 * digit + (maze.grid->is_open(size.cell_at(place++)) ? 0 : 1);
    layout += fmt::format("{:x}", digit);
  }
  return layout;
}

Instance parse_layout(std::string_view layout, Size size) {
  const std::size_t digits = 2 * digits_a_place + (size.cells() + 3) / 4;
  if (layout.size() != digits)
    throw InputError("its walls take {} digits, but it has {}", digits, layout.size());
  Grid grid(size);
  for (int place = 0; place < static_cast<int>(size.cells()); ++place) {
    const int digit = hex_value(layout.substr(2 * digits_a_place + place / 4, 1));
    if ((digit & 8 >> place % 4) == 0) grid.open(size.cell_at(place));
  }
  Instance maze{std::make_shared<const Grid>(std::move(grid)),
                size.cell_at(hex_value(layout.substr(0, digits_a_place))),
                size.cell_at(hex_value(layout.substr(digits_a_place, digits_a_place)))};
  require_open_endpoints(maze);
  return maze;
}

}  // namespace mazemark
