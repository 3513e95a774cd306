// 0/1 matrices. People use either digit for the wall, so the shape of the maze must bear out ours.
#include <fmt/compile.h>

#include "mazemark/regions.hpp"
#include "mazemark/terrain.hpp"
#include "readers.hpp"

namespace mazemark {
namespace formats {
namespace {

std::size_t open_border_cells(const Grid& grid) {
  std::size_t count = 0;
  for (const auto& gap : border_gaps(grid)) count += gap.size();
  return count;
}

/// Whether it has a wall round it, and passages inside that hang together and fill much of it.
bool is_walled_maze(const Grid& grid) {
  const std::uint64_t open = grid.open_count();
  return std::min(grid.width(), grid.height()) >= 4 && open_border_cells(grid) <= 2 &&
         3 * open >= Size{grid.width() - 2, grid.height() - 2}.cells() &&
         4 * largest_region(grid).open_count() >= 3 * open;
}

bool has_only_corridors(const Grid& grid) {
  for (int row = 1; row < grid.height(); ++row) {
    for (int col = 1; col < grid.width(); ++col) {
      if (grid.is_open({row, col}) && grid.is_open({row - 1, col}) &&
          grid.is_open({row, col - 1}) && grid.is_open({row - 1, col - 1})) {
        return false;
      }
    }
  }
  return true;
}

}  // namespace

void settle_polarity(Sketch& sketch, const ReadOptions& options, const std::string& other_number) {
  const Grid& grid = sketch.grid;
  if (options.start && grid.is_open(*options.start)) return;
  const auto ambiguous = [&](std::string_view cause) {
    return InputError("the matrix is ambiguous: {}, so {} may mean open", cause, other_number)
        .advising("say which number is the wall with {} or {}",
                  {{"wall", "0"}, {"wall", other_number}});
  };
  if (Grid inverse = inverse_of(sketch); is_walled_maze(inverse)) {
    if (std::min(grid.width(), grid.height()) < 7 || !has_only_corridors(inverse))
      throw ambiguous("its border is of 0s and the rest hangs together");
    sketch.grid = std::move(inverse);
    sketch.polarity.reset();
    sketch.notes.back() =
        fmt::format("'0' is wall, as the border is of 0s and '{}' makes corridors", other_number);
    return;
  }
  const bool has_walled_corners =
      !grid.is_open({0, 0}) && !grid.is_open({grid.height() - 1, grid.width() - 1});
  if (has_walled_corners && !options.start && open_border_cells(grid) > 2 &&
      5 * open_border_cells(grid) > static_cast<std::size_t>(grid.width() + grid.height())) {
    throw ambiguous(fmt::format("both corners are {} and the border has gaps", other_number));
  }
}

}  // namespace formats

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
