// Mazes typed with a symbol for each cell. The hard part is blanks, which may be floor or nothing.
#include <algorithm>
#include <functional>
#include <utility>

#include "fields.hpp"
#include "legend.hpp"
#include "mazemark/text.hpp"
#include "readers.hpp"
#include "symbols.hpp"

namespace mazemark::formats {
namespace {

using Rows = std::vector<Row>;

bool is_empty(const Row& row) { return row.cells.find_first_not_of(' ') == npos; }
std::size_t length_of(const Row& row) { return row.cells.find_last_not_of(' ') + 1; }

std::size_t widest(const Rows& rows) {
  std::size_t width = 0;
  for (const Row& row : rows) width = std::max(width, length_of(row));
  return width;
}

/// Blanks are floor if they lie between cells, or if nothing else could be.
bool are_blanks_floor(const Table& table, const ReadOptions& options) {
  std::array<std::uint64_t, 256> counts{};
  bool has_blank = false;
  for (const Row& row : table.rows) {
    has_blank = has_blank || row.cells.find(' ') != npos;
    for (const unsigned char code : trim(row.cells, " ")) ++counts[code];
  }
  const bool is_pacman = counts['%'] > 0 && counts['P'] > 0;
  if (counts[' '] > 0 || is_pacman || options.wall.find(' ') != npos) return true;
  int frequent = 0;
  for (int code = 0; code < 256; ++code) {
    const auto symbol = static_cast<char>(code);
    if (counts[code] > 0 && (symbol == '.' || symbol == '0')) return false;
    frequent += counts[code] > 1 && mark_of(symbol) == 0 ? 1 : 0;
  }
  const auto is_short = [&](const Row& row) { return row.cells.empty(); };
  return frequent < 2 && (has_blank || std::ranges::any_of(table.rows, is_short));
}

/// Whether every second column is blank, as in "# . #".
bool has_gaps(const Rows& rows) {
  return widest(rows) > 2 && std::ranges::all_of(rows, [](const Row& row) {
           for (std::size_t col = 1; col < row.cells.size(); col += 2) {
             if (row.cells[col] != ' ') return false;
           }
           return true;
         });
}

void close_gaps(Rows& rows) {
  for (Row& row : rows) {
    for (std::size_t col = 0; col < row.cells.size(); col += 2) row.cells[col / 2] = row.cells[col];
    row.cells.resize((row.cells.size() + 1) / 2);
  }
}

/// Whether the drawn rows have a wall all round, but for a few doors. Blanks beyond it are no
/// floor.
bool is_enclosed(const Rows& drawn, std::size_t indent) {
  const std::size_t width = widest(drawn);
  if (drawn.size() < 3 || width < indent + 3) return false;
  const auto is_blank_at = [](const Row& row, std::size_t col) {
    return col >= row.cells.size() || row.cells[col] == ' ';
  };
  std::size_t doors = 0;
  for (std::size_t col = indent; col < width; ++col)
    doors += (is_blank_at(drawn.front(), col) ? 1 : 0) + (is_blank_at(drawn.back(), col) ? 1 : 0);
  for (const Row& row : drawn)
    doors += (is_blank_at(row, indent) ? 1 : 0) + (is_blank_at(row, width - 1) ? 1 : 0);
  return doors <= std::max<std::size_t>(2, (width - indent + drawn.size()) / 5);
}

Rows drawn_rows(const Rows& rows) {
  Rows drawn;
  std::ranges::copy_if(rows, std::back_inserter(drawn), std::not_fn(is_empty));
  return drawn;
}

/// Whether rows that have blank lines among them are plainly one maze.
bool is_one_maze(const Body& body, const Rows& drawn) {
  const auto blocks = body.blocks();
  if (std::ranges::count_if(blocks, [](LineRange block) { return block.last > block.first; }) < 2)
    return true;
  if (const auto size = body.size(); size && size->fits(drawn.size(), widest(drawn))) return true;
  // One maze has one start and one goal. They tell little if they lie in the same block.
  std::vector<std::size_t> marked_lines;
  for (const Row& row : drawn)
    marked_lines.insert(marked_lines.end(), std::ranges::count_if(row.cells, mark_of), row.line);
  if (marked_lines.size() == 2 && marked_lines[0] <= blocks.front().last &&
      marked_lines[1] >= blocks.back().first)
    return true;

  // One walled maze has a wall at its top and its bottom, and none where the blocks meet.
  const auto is_wall_row = [&](const Row& row) {
    return std::ranges::count(row.cells, drawn[0].cells[0]) + 2 >= std::ssize(row.cells) &&
           row.cells.size() > 4;
  };
  const auto meets = [&](const Row& row) {
    return std::ranges::any_of(std::span(blocks).subspan(1),
                               [&](LineRange block) { return block.first == row.line; });
  };
  return blocks.size() < 100 && !is_floor_symbol(drawn[0].cells.substr(0, 1)) &&
         is_wall_row(drawn.front()) && is_wall_row(drawn.back()) &&
         std::ranges::none_of(drawn,
                              [&](const Row& row) { return meets(row) && is_wall_row(row); });
}

void drop_blanks(Rows& rows, const Body& body) {
  std::erase_if(rows, is_empty);
  // A row that lacks a cell at one end stays short, to be refused as ragged.
  for (Row& row : rows) row.cells = std::string(trim(row.cells, " "));
  if (!rows.empty() && !is_one_maze(body, rows)) throw several_mazes(body.blocks());
}

/// Keeps as many blank rows as the stated height needs.
void fit_blank_rows(Rows& rows, SizeLine size) {
  const std::size_t drawn = rows.size() - std::ranges::count_if(rows, is_empty);
  const std::size_t to_last_drawn =
      std::find_if_not(rows.rbegin(), rows.rend(), is_empty).base() - rows.begin();
  for (const auto& [height, stated] :
       {std::pair{size.first, size.second}, {size.second, size.first}}) {
    if (widest(rows) > (has_gaps(rows) ? 2 * stated : stated)) continue;
    if (height == drawn) break;
    if (to_last_drawn <= height && height <= rows.size()) return rows.resize(height);
  }
  std::erase_if(rows, is_empty);
}

/// A blank line is a row if the size line says so, or if it has a blank for each cell.
void settle_blank_rows(Fields& fields, const Body& body, bool is_walled) {
  Rows& rows = fields.table.rows;
  if (const auto size = body.size()) return fit_blank_rows(rows, *size);
  const std::size_t width = widest(rows);

  const auto is_spelt_out = [&](const Row& row) {
    const std::string_view text = body.lines[row.line - body.lines[0].number].text;
    return (!is_walled || fields.spells_floor) && row.cells.size() >= width &&
           text.find(' ') != npos;
  };
  const auto is_nothing = [&](const Row& row) { return is_empty(row) && !is_spelt_out(row); };
  const auto refuse = [](const Row& row) {
    fail(row.line,
         "this empty line could be a row of floor; delete it, or put the size ROWS COLS on the "
         "first line");
  };
  for (const Row& row : rows) {
    if (fields.is_separated && !is_walled && is_nothing(row) && row.cells.size() >= width)
      refuse(row);
  }
  while (!rows.empty() && is_nothing(rows.back())) rows.pop_back();
  rows.erase(rows.begin(), std::ranges::find_if_not(rows, is_nothing));
  const auto inner = std::ranges::find_if(rows, is_nothing);
  if (inner == rows.end()) return;
  if (!is_one_maze(body, drawn_rows(rows))) throw several_mazes(body.blocks());
  if (!is_walled) refuse(*inner);
  std::erase_if(rows, is_nothing);
}

/// With no wall round it, a maze may have last columns of floor, which every row spells out.
std::size_t open_width(const Rows& rows, bool is_separated) {
  const std::size_t width = widest(rows);
  std::size_t spelt_out = rows.empty() ? 0 : npos;
  for (const Row& row : rows) spelt_out = std::min(spelt_out, row.cells.size());
  if (is_separated) return std::max(width, spelt_out);
  if (width > 0 && spelt_out > width) {
    fail(rows[0].line,
         "every row ends in a blank, which could be floor; delete those blanks, or put the size "
         "ROWS COLS on the first line");
  }
  return width;
}

void keep_blanks(Fields& fields, const Body& body) {
  Rows& rows = fields.table.rows;
  const Rows drawn = drawn_rows(rows);
  std::size_t indent = npos;
  for (const Row& row : drawn) indent = std::min(indent, row.cells.find_first_not_of(' '));
  const bool is_walled = is_enclosed(drawn, indent);
  settle_blank_rows(fields, body, is_walled);

  const auto size = body.size();
  const bool is_sized = size && (size->first == rows.size() || size->second == rows.size());
  const std::uint64_t stated = !is_sized                    ? 0
                               : size->first == rows.size() ? size->second
                                                            : size->first;
  if (is_walled && stated != widest(rows)) {
    for (Row& row : rows) row.cells.erase(0, indent);
  }
  std::uint64_t width = widest(rows);
  if (is_sized) {
    if (stated < width && has_gaps(rows)) close_gaps(rows);
    width = std::max<std::uint64_t>(widest(rows), stated);
  } else if (!fields.is_separated && rows.size() > 1 && width > 3 && has_gaps(rows)) {
    close_gaps(rows);
    if (!is_enclosed(rows, 0)) {
      fail(rows[0].line,
           "every second column is blank, which could be floor or spacing; put the size ROWS COLS "
           "on the first line");
    }
    width = widest(rows);
  } else if (!is_walled || fields.spells_floor) {
    width = open_width(rows, fields.is_separated);
  }
  if (!rows.empty()) checked_size(width, rows.size());
  for (Row& row : rows) row.cells.resize(width, ' ');
}

}  // namespace

Sketch read_drawing(const Body& body, const ReadOptions& options) {
  Fields fields = fields_of(body.lines);
  if (are_blanks_floor(fields.table, options)) {
    keep_blanks(fields, body);
  } else {
    drop_blanks(fields.table.rows, body);
  }
  Sketch sketch = read_table(std::move(fields.table), options, body);
  sketch.notes.insert(sketch.notes.end(), fields.notes.begin(), fields.notes.end());
  return sketch;
}

}  // namespace mazemark::formats
