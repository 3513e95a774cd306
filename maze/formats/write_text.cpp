// Writes a maze as text or as a matrix.
#include <fmt/compile.h>

#include <cmath>
#include <utility>

#include "mazemark/formats.hpp"
#include "mazemark/terrain.hpp"

namespace mazemark {

std::string draw_row(const Grid& grid, int row) {
  std::string cells(grid.width(), '#');
  const auto words = grid.row(row);
  char* const out = cells.data();
  for (std::size_t col = 0, width = cells.size(); col < width; ++col)
    out[col] = "#."[words[col / 64] >> col % 64 & 1U];
  return cells;
}

bool has_digit_costs(const Terrain& terrain) { return terrain.is_whole() && terrain.most() <= 9; }

std::string draw_row_with_terrain(const Grid& grid, int row) {
  std::string cells = draw_row(grid, row);
  const Terrain* const terrain = grid.terrain();
  for (int col = 0; terrain != nullptr && col < grid.width(); ++col) {
    const double cost = terrain->at({row, col});
    if (cost == Terrain::wall) continue;
    const bool is_digit = cost <= 9 && cost == std::floor(cost);
    const double mark = is_digit ? '0' + cost : 'a' + std::round(5 * terrain->shade(cost));
    if (cost != 1) cells[col] = static_cast<char>(mark);
  }
  return cells;
}

std::string write_text(const Instance& instance) {
  const Grid& grid = *instance.grid;
  std::string text = fmt::format("{} {}\n", grid.height(), grid.width());
  for (int row = 0; row < grid.height(); ++row) {
    std::string cells = draw_row_with_terrain(grid, row);
    if (row == instance.goal.row) cells[instance.goal.col] = 'G';
    if (row == instance.start.row) cells[instance.start.col] = 'S';
    text += cells + '\n';
  }
  return text;
}

std::string write_matrix(const Grid& grid) {
  std::string text;
  if (grid.terrain() == nullptr) {
    text.assign(2 * grid.size().cells(), ',');
    char* out = text.data();
    for (const char digit : cell_bytes(grid, '0', '1')) *std::exchange(out, out + 2) = digit;
    for (std::size_t row = grid.height(); row > 0; --row) text[2 * row * grid.width() - 1] = '\n';
    return text;
  }
  for (int row = 0; row < grid.height(); ++row) {
    for (int col = 0; col < grid.width(); ++col) {
      text += fmt::format(FMT_COMPILE("{}"), grid.terrain()->at({row, col}));
      text += col + 1 < grid.width() ? ',' : '\n';
    }
  }
  return text;
}

}  // namespace mazemark
