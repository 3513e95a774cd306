#include "sketch.hpp"

#include <cctype>

#include "mazemark/shortest.hpp"
#include "mazemark/text.hpp"

namespace mazemark::formats {
namespace {

Cell open_endpoint(const Sketch& sketch, Cell cell, std::string_view role) {
  try {
    require_open_endpoint(sketch.grid, cell, role);
    return cell;
  } catch (const InputError& error) {
    if (!sketch.grid.contains(cell) || sketch.row_lines.empty()) throw;
    fail(sketch.row_lines[cell.row], "{}", error.what());
  }
}

}  // namespace

void fail_on_character(std::size_t line, std::string_view text, std::size_t column,
                       std::string_view expected) {
  std::size_t end = column + 1;
  while (end < text.size() && (static_cast<unsigned char>(text[end]) & 0xC0U) == 0x80U) ++end;
  fail(line, "unknown character '{}' in column {}; {}", excerpt(text.substr(column, end - column)),
       column + 1, expected);
}

bool is_start_letter(char symbol) {
  return std::string_view("SAPsap").find(symbol) != std::string_view::npos;
}

bool is_goal_letter(char symbol) {
  return std::string_view("GETBgetb").find(symbol) != std::string_view::npos;
}

Sketch sketch_of(std::span<const Row> rows) {
  if (rows.empty()) throw InputError("there is no maze in it");
  for (const Row& row : rows) {
    if (row.cells.size() != rows[0].cells.size()) {
      fail(row.line, "ragged rows: this one has {} cells, but the one on line {} has {}",
           row.cells.size(), rows[0].line, rows[0].cells.size());
    }
  }
  Sketch sketch{Grid(checked_size(rows[0].cells.size(), rows.size()))};
  int goal_letter = 0;
  for (int r = 0; r < sketch.grid.height(); ++r) {
    const Row& row = rows[r];
    sketch.row_lines.push_back(row.line);
    for (int c = 0; c < sketch.grid.width(); ++c) {
      const char symbol = row.cells[c];
      if (symbol == '#') continue;
      sketch.grid.open({r, c});
      if (symbol == '.') continue;
      if (is_start_letter(symbol)) {
        if (sketch.start) {
          fail(row.line, "two starts, at {} and {}", to_string(*sketch.start),
               to_string(Cell{r, c}));
        }
        sketch.start = {r, c};
        continue;
      }
      if (goal_letter != 0 && goal_letter != std::toupper(symbol)) {
        fail(row.line, "both '{:c}' and '{}' could mark the goal; use one letter", goal_letter,
             symbol);
      }
      goal_letter = std::toupper(symbol);
      sketch.goals.push_back({r, c});
    }
  }
  return sketch;
}

Instance settle_endpoints(Sketch sketch, const ReadOptions& options) {
  const Grid& grid = sketch.grid;
  const std::uint64_t open_cells = grid.open_count();
  if (open_cells == 0) throw InputError("the maze has no open cell");

  const Cell start = open_endpoint(
      sketch, options.start.value_or(sketch.start.value_or(grid.nth_open(0))), "start");
  if (options.goal) sketch.goals = {open_endpoint(sketch, *options.goal, "goal")};
  if (sketch.goals.empty()) sketch.goals = {grid.nth_open(open_cells - 1)};
  const Cell goal = nearest_goal(grid, start, sketch.goals);
  return {std::make_shared<const Grid>(std::move(sketch.grid)), start, goal};
}

}  // namespace mazemark::formats
