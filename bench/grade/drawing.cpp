#include "drawing.hpp"

#include <algorithm>
#include <boost/locale/encoding_utf.hpp>

#include <span>
#include <utility>

namespace mazemark {
namespace {

using Row = std::u32string;
using Text = std::u32string_view;
/// A line that is no row of the maze has nothing.
using Rows = std::vector<std::optional<Row>>;

constexpr Symbol first_beyond_unicode = 0x110000;
constexpr std::uint32_t largest_step = 100'000'000;
constexpr std::size_t widest_column = 8;

std::optional<Symbol> symbol_of_number(Text text) {
  // Python and NumPy print a whole float as "1.0" and "1.".
  if (text.ends_with(U".0")) text.remove_suffix(1);
  if (text.ends_with('.')) text.remove_suffix(1);
  const bool is_negative = text.starts_with('-');
  if (is_negative) text.remove_prefix(1);
  if (text.empty() || text.find_first_not_of(U"0123456789") != Text::npos) return std::nullopt;
  if (is_negative) return '-';
  std::uint32_t number = 0;
  for (const char32_t digit : text) number = std::min(10 * number + (digit - '0'), largest_step);
  return number + (number < 10 ? '0' : first_beyond_unicode);
}

/// A cell is blank, a number, a constant, or one character that may be repeated.
std::optional<Symbol> symbol_of(Text text) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  text = text.substr(0, text.find_last_not_of(' ') + 1);
  if (text.size() < 2) return text.empty() ? ' ' : text[0];
  if (const auto number = symbol_of_number(text)) return number;
  if (text == U"True" || text == U"true") return '1';
  if (text == U"False" || text == U"false") return '0';
  if (text == U"None" || text == U"inf") return '-';
  return text.find_first_not_of(text[0]) == Text::npos ? std::optional(text[0]) : std::nullopt;
}

void add_cell(std::optional<Row>& row, Text text) {
  const auto symbol = row ? symbol_of(text) : std::nullopt;
  if (symbol) row->push_back(*symbol);
  if (!symbol) row.reset();
}

/// Takes a frame off the row, and drops a row of another width.
std::optional<Row> fitted(std::optional<Row> row, std::size_t width) {
  if (row && row->size() == width + 2 && row->front() == row->back()) return row->substr(1, width);
  return row && row->size() == width ? row : std::nullopt;
}

/// Each cell takes this many columns, and blanks at the end of a line may be missing.
Rows rows_in_columns(Text text, std::size_t width, std::size_t pitch) {
  Rows rows;
  for (std::size_t at = 0; at < text.size();) {
    Text line = text.substr(at, text.find('\n', at) - at);
    at += line.size() + 1;
    line = line.substr(0, line.find_last_not_of(U" \r") + 1);
    auto row = line.size() <= pitch * (width + 2) ? std::optional(Row()) : std::nullopt;
    for (std::size_t col = 0; row && col < line.size(); col += pitch)
      add_cell(row, line.substr(col, pitch));
    if (row && row->size() < width) row->resize(width, ' ');
    rows.push_back(fitted(std::move(row), width));
  }
  return rows;
}

/// Cells are parted by blanks, commas or bars. A row is a line or a list, which may be wrapped.
Rows rows_of_items(Text text, std::size_t width) {
  constexpr Text separators = U" \t\r\n,|[]()";
  Rows rows;
  std::optional<Row> row = Row();
  bool is_in_list = false;
  for (std::size_t at = 0; at <= text.size();) {
    const char32_t next = at < text.size() ? text[at] : ']';
    if (separators.find(next) == Text::npos) {
      const bool is_quoted =
          (next == '\'' || next == '"') && at + 2 < text.size() && text[at + 2] == next;
      const Text item = text.substr(at, is_quoted ? 3 : text.find_first_of(separators, at) - at);
      add_cell(row, is_quoted ? item.substr(1, 1) : item);
      at += item.size();
      continue;
    }
    ++at;
    const bool begins_list = next == '[' || next == '(';
    const bool ends_row = next == ']' || next == ')' || (next == '\n' && !is_in_list);
    if (ends_row && row != Row()) rows.push_back(fitted(row, width));
    if (ends_row || begins_list) std::tie(row, is_in_list) = std::pair(Row(), begins_list);
  }
  return rows;
}

/// Its walls must be one symbol. If the floor has that too, the drawing can show only the path.
bool is_drawing_of(const Instance& maze, std::span<const Row> rows) {
  constexpr std::size_t most_symbols = 13;
  if (rows[maze.start.row][maze.start.col] == ' ' || rows[maze.goal.row][maze.goal.col] == ' ')
    return false;
  std::u32string walls;
  std::u32string floor;
  for (int number = 0; std::cmp_less(number, maze.grid->size().cells()); ++number) {
    const Cell cell = maze.grid->size().cell_at(number);
    const Symbol symbol = rows[cell.row][cell.col];
    const bool is_open = maze.grid->is_open(cell);
    if (is_open && (cell == maze.start || cell == maze.goal || number_shown_by(symbol))) continue;
    std::u32string& seen = is_open ? floor : walls;
    if (seen.find(symbol) == Text::npos) seen += symbol;
    if (walls.size() > 1 || floor.size() > most_symbols) return false;
  }
  return floor.size() <= 2 || floor.find_first_of(walls) == Text::npos;
}

/// A program that draws every step has its answer at the end, so only these last rows are read.
std::size_t most_rows_for(const Instance& maze) { return 3 * maze.grid->height() + 50; }

Sheet sheet_of(Rows rows, const Instance& maze) {
  const std::size_t height = maze.grid->height();
  Sheet sheet;
  std::size_t in_a_row = 0;
  for (auto& row : std::span(rows).last(std::min(rows.size(), most_rows_for(maze)))) {
    in_a_row = row ? in_a_row + 1 : 0;
    sheet.rows.push_back(std::move(row).value_or(Row()));
    if (in_a_row >= height && is_drawing_of(maze, std::span(sheet.rows).last(height)))
      sheet.tops.push_back(sheet.rows.size() - height);
  }
  return sheet;
}

Text last_lines(Text text, std::size_t count) {
  std::size_t begin = text.size();
  for (; count > 0; --count) {
    begin = begin == 0 ? Text::npos : text.rfind('\n', begin - 1);
    if (begin == Text::npos) return text;
  }
  return text.substr(begin + 1);
}

}  // namespace

std::optional<std::uint32_t> number_shown_by(Symbol symbol) {
  if (symbol >= '0' && symbol <= '9') return symbol - '0';
  if (symbol >= first_beyond_unicode) return symbol - first_beyond_unicode;
  return std::nullopt;
}

std::vector<Sheet> sheets_in(std::string_view output, const Instance& maze) {
  const auto text = boost::locale::conv::utf_to_utf<char32_t>(output.begin(), output.end());
  std::vector<Sheet> sheets;
  const auto add = [&](Rows rows) {
    if (Sheet sheet = sheet_of(std::move(rows), maze); !sheet.tops.empty())
      sheets.push_back(std::move(sheet));
  };
  const std::size_t width = maze.grid->width();
  // Indented JSON has a line for each cell.
  add(rows_of_items(last_lines(text, most_rows_for(maze) + maze.grid->size().cells()), width));
  const Text lines = last_lines(text, most_rows_for(maze));
  for (std::size_t pitch = 1; pitch <= widest_column; ++pitch)
    add(rows_in_columns(lines, width, pitch));
  return sheets;
}

}  // namespace mazemark
