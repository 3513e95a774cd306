// Files that list the four walls of each room. Neighbours must agree on the wall between them,
// which tells such a file from any other.
#include <algorithm>
#include <cctype>
#include <map>

#include "mazemark/text.hpp"
#include "readers.hpp"
#include "thin_walls.hpp"

namespace mazemark::formats {
namespace {

/// A room's code has these bits set where it has a wall.
constexpr std::array<std::pair<unsigned, Direction>, 4> wall_bits{
    {{1, up}, {2, right}, {4, down}, {8, left}}};

/// `code_of(row, col)` gives a room's walls. There is no maze if two rooms disagree.
template <class CodeOf>
std::optional<Sketch> from_codes(std::size_t columns, std::size_t rows, CodeOf code_of) {
  Sketch sketch = walled_rooms(columns, rows);
  for (int row = 0; row < static_cast<int>(rows); ++row) {
    for (int col = 0; col < static_cast<int>(columns); ++col) {
      for (const auto& [bit, side] : wall_bits) {
        const Cell door = cell_of_room(row, col) + steps[side];
        const bool is_open = (code_of(row, col) & bit) == 0;
        const bool is_known = (side == up && row > 0) || (side == left && col > 0);
        if (is_known && is_open != sketch.grid.is_open(door)) return std::nullopt;
        if (is_open) sketch.grid.open(door);
      }
    }
  }
  return sketch;
}

unsigned hex_value(char digit) { return digit <= '9' ? digit - '0' : (digit | 0x20) - 'a' + 10; }

}  // namespace

std::optional<Sketch> read_maz(std::string_view bytes) {
  constexpr int side = 16;
  const auto is_code = [](unsigned char byte) { return byte < 16; };
  if (bytes.size() != std::size_t{side} * side || bytes[0] == 0 ||
      std::ranges::count_if(bytes, is_code) < 200)
    return std::nullopt;
  // It goes up each column from the bottom left. Some programs keep flags in the high bits.
  auto sketch = from_codes(side, side, [&](int row, int col) -> unsigned {
    return bytes[side * col + side - 1 - row] & 15;
  });
  if (!sketch)
    throw InputError(
        "it looks like a micromouse .maz, but two of its rooms disagree on the wall between them");
  return sketch;
}

std::optional<Sketch> read_hex_walls(Lines lines, const ReadOptions& options) {
  const auto is_hex = [](const Line& line) {
    return !line.text.empty() &&
           std::ranges::all_of(line.text, [](unsigned char c) { return std::isxdigit(c); });
  };
  const Lines rows(lines.begin(), std::ranges::find_if_not(lines, is_hex));
  const auto is_as_wide = [&](const Line& line) { return line.text.size() == rows[0].text.size(); };
  const auto has_top_wall = [](char digit) { return hex_value(digit) % 2 == 1; };
  if (rows.size() < 2 || !options.wall.empty() || !std::ranges::all_of(rows, is_as_wide) ||
      hex_value(rows[0].text[0]) < 8 || !std::ranges::all_of(rows[0].text, has_top_wall)) {
    return std::nullopt;
  }
  auto sketch = from_codes(rows[0].text.size(), rows.size(),
                           [&](int row, int col) { return hex_value(rows[row].text[col]); });
  if (!sketch) return std::nullopt;

  // The entry and the exit follow as x,y, and then a solution, which is passed over.
  std::vector<Cell> ends;
  for (const Line& line : lines.subspan(rows.size())) {
    const auto numbers = numbers_in(line.text);
    if (numbers.size() != 2 || std::max(numbers[0], numbers[1]) > max_side) continue;
    ends.push_back(cell_of_room(static_cast<int>(numbers[1]), static_cast<int>(numbers[0])));
  }
  if (ends.size() == 2) {
    sketch->start = ends[0];
    sketch->goals = {ends[1]};
    sketch->marked_by = "stated below it as x,y";
  }
  return sketch;
}

std::optional<Sketch> read_pyamaze(Lines lines) {
  const std::string header = lower_case(first_text(lines).substr(0, 80));
  if (words(header, " \t,;\"") != std::vector<std::string_view>{"cell", "e", "w", "n", "s"})
    return std::nullopt;
  std::map<std::pair<std::uint64_t, std::uint64_t>, unsigned> codes;
  for (const Line& line : lines) {
    const auto numbers = numbers_in(line.text);
    if (numbers.empty()) continue;
    if (numbers.size() != 6 || numbers[0] == 0 || numbers[1] == 0)
      fail(line.number, "expected (row, column), then E, W, N and S as 0 or 1");
    codes[{numbers[0] - 1, numbers[1] - 1}] = (numbers[2] == 0 ? 2 : 0) |
                                              (numbers[3] == 0 ? 8 : 0) |
                                              (numbers[4] == 0 ? 1 : 0) | (numbers[5] == 0 ? 4 : 0);
  }
  if (codes.empty()) throw InputError("there is no maze in it");
  const auto [last_row, last_col] = codes.rbegin()->first;
  const auto code_of = [&](int row, int col) {
    const auto code = codes.find({row, col});
    if (code == codes.end()) throw InputError("the room ({}, {}) is missing", row + 1, col + 1);
    return code->second;
  };
  if (checked_size(last_col + 1, last_row + 1).cells() != codes.size())
    throw InputError("it lists {} rooms, which do not fill {} rows of {}", codes.size(),
                     last_row + 1, last_col + 1);
  auto sketch = from_codes(last_col + 1, last_row + 1, code_of);
  if (!sketch) throw InputError("two of its rooms disagree on the wall between them");
  return sketch;
}

}  // namespace mazemark::formats
