#include "sketch.hpp"

#include "mazemark/text.hpp"
#include "text/alphabet.hpp"

namespace mazemark::formats {

InputError unknown_character(std::size_t line, std::string_view text, std::size_t column,
                             std::string_view expected) {
  return error_at(line, "unknown character '{}' in column {}; {}",
                  excerpt(first_character(text.substr(column))), column + 1, expected);
}

std::string setting_of(Cell cell) { return fmt::format("{},{}", cell.row, cell.col); }

void require_even_rows(std::span<const Row> rows) {
  if (rows.empty()) throw InputError("there is no maze in it");
  for (const Row& row : rows) {
    if (row.cells.size() != rows[0].cells.size()) {
      fail(row.line, "ragged rows: this one has {} cells, but the one on line {} has {}",
           row.cells.size(), rows[0].line, rows[0].cells.size());
    }
  }
}

Sketch sketch_of(std::span<const Row> rows) {
  require_even_rows(rows);
  Sketch sketch{Grid(checked_size(rows[0].cells.size(), rows.size()))};
  for (int r = 0; r < sketch.grid.height(); ++r) {
    const Row& row = rows[r];
    sketch.row_lines.push_back(row.line);
    for (int c = 0; c < sketch.grid.width(); ++c) {
      const char symbol = row.cells[c];
      if (symbol != '#') sketch.grid.open({r, c});
      if (symbol == 'G') sketch.goals.push_back({r, c});
      if (symbol != 'S') continue;
      if (sketch.start) {
        fail(row.line, "two starts, at {} and {}", to_string(*sketch.start), to_string(Cell{r, c}));
      }
      sketch.start = {r, c};
    }
  }
  return sketch;
}

}  // namespace mazemark::formats
