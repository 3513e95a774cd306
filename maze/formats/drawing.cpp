// Mazes drawn in characters, a cell each.
#include <algorithm>
#include <utility>

#include "mazemark/text.hpp"
#include "readers.hpp"

namespace mazemark {
namespace formats {
namespace {

using Rows = std::vector<Row>;

bool is_wall(char symbol) { return symbol == '#' || symbol == '%' || symbol == '*'; }
bool is_empty(const Row& row) { return row.cells.empty(); }
void trim_end(std::string& cells) { cells.erase(cells.find_last_not_of(" \t") + 1); }

bool any_has(const Rows& rows, std::string_view symbols) {
  return std::ranges::any_of(
      rows, [&](const Row& row) { return row.cells.find_first_of(symbols) != std::string::npos; });
}

std::size_t widest(const Rows& rows) {
  std::size_t width = 0;
  for (const Row& row : rows) width = std::max(width, row.cells.size());
  return width;
}

/// A row saved from a spreadsheet has a cell in each field; an empty field is floor.
std::string join_fields(const Line& line) {
  std::string cells;
  for (const std::string_view field : split(line.text, ",;\t")) {
    const std::string_view symbol = trim(field, " \"");
    cells += symbol.empty() ? " " : symbol;
  }
  return cells;
}

Rows rows_of(Lines lines) {
  const bool has_fields = std::ranges::any_of(lines, [](const Line& line) {
    const auto fields = words(line.text, ",;\t");
    return fields.size() > 1 &&
           std::ranges::all_of(fields, [](auto field) { return trim(field, " \"").size() <= 1; });
  });
  Rows rows;
  for (const Line& line : lines) {
    Row row{line.number, has_fields ? join_fields(line) : std::string(trim(line.text, "\",;"))};
    trim_end(row.cells);
    rows.push_back(std::move(row));
  }
  return rows;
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

/// Pacman's dots are its goals; its capsules and ghosts are floor.
void translate_pacman(Rows& rows) {
  for (Row& row : rows) {
    for (char& symbol : row.cells) {
      if (symbol == 'o' || symbol == 'G') symbol = ' ';
      if (symbol == '.') symbol = 'G';
    }
  }
}

void tidy_dot_floor(Rows& rows) {
  std::erase_if(rows, is_empty);
  for (Row& row : rows) row.cells = std::string(trim(row.cells));
  if (has_gaps(rows)) close_gaps(rows);
}

/// Where space is floor, an empty line could be a row. Only a size line can tell.
void settle_empty_rows(Rows& rows, const std::optional<SizeLine>& size) {
  const std::size_t lines = rows.size();
  while (!rows.empty() && is_empty(rows.back())) rows.pop_back();
  const std::size_t drawn = rows.size() - std::ranges::count_if(rows, is_empty);
  if (size) {
    for (const auto& [height, width] :
         {std::pair{size->first, size->second}, {size->second, size->first}}) {
      if (widest(rows) > (has_gaps(rows) ? 2 * width : width)) continue;
      if (height == drawn) break;
      if (rows.size() <= height && height <= lines) {
        rows.resize(height, Row{size->line, ""});
        return;
      }
    }
    std::erase_if(rows, is_empty);
    return;
  }
  rows.erase(rows.begin(), std::ranges::find_if_not(rows, is_empty));
  if (const auto empty = std::ranges::find_if(rows, is_empty); empty != rows.end()) {
    fail(empty->line,
         "this empty line could be a row of floor; delete it, or put the size "
         "ROWS COLS on the first line");
  }
}

void tidy_space_floor(Rows& rows, const std::optional<SizeLine>& size) {
  settle_empty_rows(rows, size);
  std::uint64_t width = widest(rows);
  if (size && (size->first == rows.size() || size->second == rows.size())) {
    const std::uint64_t stated = size->first == rows.size() ? size->second : size->first;
    if (stated < width && has_gaps(rows)) close_gaps(rows);
    width = std::max<std::uint64_t>(widest(rows), stated);
  } else if (rows.size() > 1 && width > 3 && has_gaps(rows) && any_has(rows, "#%*")) {
    fail(rows[0].line,
         "every second column is blank, which could be floor or spacing; put the "
         "size ROWS COLS on the first line");
  }
  if (!rows.empty()) checked_size(width, rows.size());
  for (Row& row : rows) row.cells.resize(width, ' ');
}

/// Rewrites walls as `#` and floor as `.`.
void respell(Rows& rows, char floor) {
  char wall = 0;
  for (Row& row : rows) {
    for (std::size_t col = 0; col < row.cells.size(); ++col) {
      char& symbol = row.cells[col];
      if (symbol == floor) {
        symbol = '.';
      } else if (is_wall(symbol)) {
        // A second kind of "wall" is more often a drawn solution.
        if (wall != 0 && symbol != wall) {
          fail(row.line, "both '{}' and '{}' could be the wall; use one", wall, symbol);
        }
        wall = std::exchange(symbol, '#');
      } else if (symbol == ' ') {
        fail(row.line, "both '.' and ' ' could be the floor; use one");
      } else if (!is_start_letter(symbol) && !is_goal_letter(symbol)) {
        fail_on_character(row.line, row.cells, col,
                          "walls are # % or *, floor is . or space, start and goal are S and G");
      }
    }
  }
}

}  // namespace

Sketch read_drawing(const Body& body) {
  Rows rows = rows_of(body.lines);
  const bool dots_are_food = any_has(rows, "%") || !any_has(rows, "GETBgetb");
  if (any_has(rows, "Pp") && any_has(rows, ".") && dots_are_food) translate_pacman(rows);

  const auto has_space = [](const Line& line) {
    return line.text.find_first_of(" ,;\t") != std::string_view::npos;
  };
  const bool space_is_floor =
      !any_has(rows, ".") && (any_has(rows, " ") || std::ranges::any_of(body.lines, has_space));
  if (space_is_floor) {
    tidy_space_floor(rows, body.size);
  } else {
    tidy_dot_floor(rows);
  }
  respell(rows, space_is_floor ? ' ' : '.');
  Sketch sketch = sketch_of(rows);
  if (body.size) body.size->require_fit(sketch.grid.size());
  return sketch;
}

}  // namespace formats

std::string draw_row(const Grid& grid, int row) {
  std::string cells(grid.width(), '#');
  for (int col = 0; col < grid.width(); ++col) cells[col] = grid.is_open({row, col}) ? '.' : '#';
  return cells;
}

std::string write_text(const Instance& instance) {
  const Grid& grid = *instance.grid;
  std::string text = fmt::format("{} {}\n", grid.height(), grid.width());
  for (int row = 0; row < grid.height(); ++row) {
    std::string cells = draw_row(grid, row);
    if (row == instance.goal.row) cells[instance.goal.col] = 'G';
    if (row == instance.start.row) cells[instance.start.col] = 'S';
    text += cells + '\n';
  }
  return text;
}

}  // namespace mazemark
