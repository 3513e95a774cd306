// Walls drawn as lines between rooms: with posts, as in +--+ and micromouse's o---o; in box-drawing
// characters; or with | and _. Rooms may be any number of characters wide and lines tall.
#include <algorithm>
#include <numeric>

#include "mazemark/text.hpp"
#include "readers.hpp"
#include "symbols.hpp"
#include "thin_walls.hpp"

namespace mazemark::formats {
namespace {

using Rows = std::vector<Row>;
constexpr std::string_view posts = "oO+.:";
const Reading character_a_cell{{"wall", "+-|"}};

char at(const Row& row, std::size_t column) {
  return column < row.cells.size() ? row.cells[column] : ' ';
}

/// Box-drawing characters become `-`, `|` and `+`.
std::string in_ascii(std::string_view text, const std::vector<std::string_view>& marks) {
  std::string plain;
  for (const std::string_view c : characters_of(text)) {
    const bool is_box = c.starts_with("\xE2\x94") || c.starts_with("\xE2\x95");
    const auto among = [&](std::string_view set) { return set.find(c) != npos; };
    if (is_box) {
      plain += among("─━═") ? '-' : among("│┃║") ? '|' : '+';
    } else if (!marks.empty() && (c == marks[0] || c == marks[1])) {
      plain += c == marks[0] ? 'S' : 'G';
    } else if (c == "*" || (!marks.empty() && mark_of(c[0]) != 0)) {
      plain += ' ';  // Stars draw a solution.
    } else {
      plain += c.size() == 1 ? c[0] : '?';
    }
  }
  return plain.erase(plain.find_last_not_of(" \t") + 1);
}

/// Where the upright walls stand.
struct Columns {
  std::size_t indent = 0;
  std::size_t pitch = 0;
  std::size_t rooms = 0;

  [[nodiscard]] std::size_t of_post(std::size_t post) const { return indent + post * pitch; }
};

Columns measure(std::span<const Row> rows, std::string_view uprights) {
  std::size_t first = npos;
  std::size_t last = 0;
  std::size_t pitch = 0;
  for (const Row& row : rows) first = std::min(first, row.cells.find_first_of(uprights));
  for (const Row& row : rows) {
    for (std::size_t column = 0; (column = row.cells.find_first_of(uprights, column)) != npos;
         ++column) {
      pitch = std::gcd(pitch, column - first);
      last = std::max(last, column);
    }
  }
  return {first, pitch, pitch < 2 ? 0 : (last - first) / pitch};
}

class Reader {
 public:
  Reader(Columns columns, std::size_t rows)
      : columns_(columns), sketch_(walled_rooms(columns.rooms, rows)) {}

  /// Reads the walls that lie above this row of rooms.
  void read_posts(const Row& line, int row) {
    require_inside(line);
    for (int col = 0; col <= rooms(); ++col) {
      // A missing post, as in micromouse's goal square, still stands.
      const std::size_t post = columns_.of_post(col);
      if (at(line, post) != ' ' && at(line, post) != '-' && at(line, post) != '|' &&
          posts.find(at(line, post)) == npos)
        reject(line, post);
      if (col == rooms()) break;
      const auto dashes = count_between(line, col, '-');
      if (dashes == 0) open(line, col, {2 * row, 2 * col + 1});
      const bool is_spaced =
          at(line, post + 1) == ' ' && at(line, post + columns_.pitch - 1) == ' ';
      if (dashes > 0 && dashes + (is_spaced ? 2 : 0) < columns_.pitch - 1)
        fail(line.line, "the wall at column {} is only partly drawn", post + 2);
    }
  }

  /// Reads the upright walls of this row of rooms, which all its lines must agree on.
  void read_bars(std::span<const Row> lines, int row, char floor_line = 0) {
    for (const Row& line : lines) {
      require_inside(line);
      for (int col = 0; col <= rooms(); ++col) {
        const std::size_t post = columns_.of_post(col);
        const char symbol = at(line, post);
        if ((symbol == '|') != (at(lines[0], post) == '|'))
          fail(line.line, "the wall at column {} is only partly drawn", post + 1);
        const bool is_foot = floor_line != 0 && (symbol == floor_line || symbol == '.');
        if (symbol != '|' && !is_foot) open_at(line, post, {2 * row + 1, 2 * col});
        if (is_foot) sketch_.grid.open({2 * row + 1, 2 * col});
        if (col < rooms()) open(line, col, cell_of_room(row, col), floor_line);
      }
    }
  }

  /// Reads the walls that underscores draw below a row of rooms.
  void read_underscores(const Row& line, int row_below) {
    for (int col = 0; col < rooms(); ++col) {
      if (count_between(line, col, '_') > 0) continue;
      if (count_between(line, col, ' ') == 0 && row_below > 0)
        fail(line.line, "the mark in column {} hides whether its room has a wall below",
             columns_.of_post(col) + 2);
      sketch_.grid.open({2 * row_below, 2 * col + 1});
    }
  }

  Sketch finish(const Rows& rows) && {
    sketch_.row_lines.assign(sketch_.grid.height(), rows.front().line);
    sketch_.row_lines.back() = rows.back().line;
    return std::move(sketch_);
  }

 private:
  [[nodiscard]] int rooms() const { return static_cast<int>(columns_.rooms); }

  [[nodiscard]] std::size_t count_between(const Row& line, int col, char symbol) const {
    std::size_t count = 0;
    for (std::size_t column = columns_.of_post(col) + 1; column < columns_.of_post(col + 1);
         ++column)
      count += at(line, column) == symbol ? 1 : 0;
    return count;
  }

  void require_inside(const Row& line) const {
    const std::size_t first = line.cells.find_first_not_of(" \t");
    if (first < columns_.indent || line.cells.size() > columns_.of_post(rooms()) + 1) {
      fail(line.line, "column {} lies outside the posts of the top line",
           first < columns_.indent ? first + 1 : line.cells.size());
    }
  }

  [[noreturn]] static void reject(const Row& line, std::size_t column) {
    throw Doubt(
        unknown_character(line.line, line.cells, column, "walls must be in step with the top line")
            .advising("name other marks with {}", {{"marks"}}),
        {character_a_cell});
  }

  void open_at(const Row& line, std::size_t column, Cell cell) {
    const char symbol = at(line, column);
    if (symbol != ' ' && mark_of(symbol) == 0) reject(line, column);
    sketch_.grid.open(cell);
    mark_cell(sketch_, cell, mark_of(symbol), line.line);
  }

  /// Opens the cell that the characters between two posts stand for.
  void open(const Row& line, int col, Cell cell, char ignored = 0) {
    for (std::size_t column = columns_.of_post(col) + 1; column < columns_.of_post(col + 1);
         ++column) {
      if (at(line, column) != ignored) open_at(line, column, cell);
    }
  }

  Columns columns_;
  Sketch sketch_;
};

/// A letter or a dot between two bars is an item in a room, and no post.
bool has_posts(const Row& row) {
  return row.cells.find_first_of(row.cells.find('|') == npos ? "-+oO.:" : "-+") != npos;
}

/// In box-drawing characters, a line of posts may have only uprights, so the pitch places it.
std::vector<std::size_t> post_lines_of(const Rows& rows, bool is_boxes) {
  std::vector<std::size_t> lines;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (has_posts(rows[i])) lines.push_back(i);
  }
  if (!is_boxes) return lines;
  std::size_t pitch = 0;
  for (const std::size_t line : lines) pitch = std::gcd(pitch, line);
  if (pitch < 2) return {};
  lines.resize(lines.back() / pitch + 1);
  for (std::size_t i = 0; i < lines.size(); ++i) lines[i] = i * pitch;
  return lines;
}

std::optional<Sketch> read_posts(Rows rows, const Body& body, bool is_boxes) {
  const auto is_empty = [](const Row& row) { return row.cells.empty(); };
  // Where posts do not show in a straight wall, every upright tells where they stand.
  const Columns columns = is_boxes ? measure(rows, "+|") : measure(std::span(rows).first(1), posts);
  if (columns.rooms == 0 && is_boxes) return std::nullopt;
  if (columns.rooms == 0)
    throw Doubt(error_at(rows[0].line, "the posts are not evenly spaced"), {character_a_cell});

  const auto post_lines = post_lines_of(rows, is_boxes);
  if (post_lines.empty() && is_boxes) return std::nullopt;
  if (post_lines.size() < 2 || post_lines.back() + 1 != rows.size())
    fail(rows.back().line, "the last line of posts is missing");

  Reader reader(columns, post_lines.size() - 1);
  for (std::size_t row = 0; row < post_lines.size(); ++row) {
    reader.read_posts(rows[post_lines[row]], static_cast<int>(row));
    if (row + 1 == post_lines.size()) break;
    Rows bars(rows.begin() + static_cast<std::ptrdiff_t>(post_lines[row] + 1),
              rows.begin() + static_cast<std::ptrdiff_t>(post_lines[row + 1]));
    // Rooms with no bar between them leave their line blank, but so does the space between mazes.
    const bool is_blank_row = std::ranges::all_of(bars, is_empty);
    if (bars.empty() || (is_blank_row && row > 0 && row + 2 < post_lines.size())) {
      if (const auto blocks = body.blocks(); !bars.empty()) throw several_mazes(blocks);
      fail(rows[post_lines[row + 1]].line,
           "two lines of posts follow each other, with no rooms between");
    }
    if (!is_blank_row) std::erase_if(bars, is_empty);
    reader.read_bars(bars, static_cast<int>(row));
  }
  return std::move(reader).finish(rows);
}

std::optional<Sketch> read_underscores(const Rows& rows, const Body& body) {
  Columns columns = measure(rows, "|");
  if (columns.rooms == 0 || rows.size() < 2) return std::nullopt;
  // With few bars, only the top line shows that rooms are one character wide.
  if (rows[0].cells.find("_ _") != npos && rows[0].cells.find("__") == npos &&
      columns.pitch % 2 == 0)
    columns = {columns.indent, 2, columns.rooms * columns.pitch / 2};
  if (const auto blocks = body.blocks(); blocks.size() > 1) throw several_mazes(blocks);
  std::size_t height = 0;
  for (std::size_t i = 0; i < rows.size(); ++i)
    height = rows[i].cells.find('_') == npos ? height : std::gcd(height, i);
  if (height == 0 || columns.pitch == 2 || (rows.size() - 1) % height != 0 ||
      rows.size() - 1 == height)
    height = 1;

  Reader reader(columns, (rows.size() - 1) / height);
  reader.read_underscores(rows[0], 0);
  for (std::size_t top = 1; top < rows.size(); top += height) {
    const auto row = static_cast<int>(top / height - (height == 1 ? 1 : 0));
    reader.read_bars(std::span(rows).subspan(top, height), row, '_');
    reader.read_underscores(rows[top + height - 1], row + 1);
  }
  return std::move(reader).finish(rows);
}

}  // namespace

std::optional<Sketch> read_line_drawing(const Body& body, const ReadOptions& options) {
  if (options.wall.find_first_not_of("01") != npos) return std::nullopt;
  const auto marks = characters_of(options.marks);
  const std::string top = in_ascii(first_text(body.lines), marks);
  const auto is_made_of = [&](std::string_view strokes) {
    return std::ranges::all_of(
        top, [&](char c) { return c == ' ' || strokes.find(c) != npos || mark_of(c) != 0; });
  };
  const bool is_boxes =
      first_text(body.lines).starts_with('\xE2') && top.starts_with('+') && is_made_of("+-");
  const bool has_post_line = top.size() >= 3 && posts.find(top[0]) != npos &&
                             top.find('-') != npos && top.find_first_of(posts, 1) != npos &&
                             is_made_of("oO+.:-");
  const bool has_underscores = top.find('_') != npos && is_made_of("_.,");
  const auto has_bar = [&](const Line& line) {
    return line.text.find('|') != npos || is_blank(line.text);
  };
  if (!is_boxes &&
      !((has_post_line || has_underscores) && std::ranges::any_of(body.lines, has_bar)))
    return std::nullopt;

  Rows rows;
  for (const Line& line : body.lines) {
    if (!rows.empty() || !is_blank(line.text))
      rows.push_back({line.number, in_ascii(line.text, marks)});
  }
  while (is_blank(rows.back().cells)) rows.pop_back();
  return has_underscores ? read_underscores(rows, body)
                         : read_posts(std::move(rows), body, is_boxes);
}

}  // namespace mazemark::formats
