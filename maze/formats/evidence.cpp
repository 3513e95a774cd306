#include "evidence.hpp"

#include "doubt.hpp"
#include "mazemark/regions.hpp"

namespace mazemark::formats {
namespace {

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

int shape_of_walled(const Grid& grid, std::size_t gaps) {
  const std::uint64_t open = grid.open_count();
  const std::uint64_t inside = Size{grid.width() - 2, grid.height() - 2}.cells();
  if (gaps > 2 || 3 * open < inside || 4 * largest_region(grid).open_count() < 3 * open)
    return walled_round;
  const bool is_large = std::min(grid.width(), grid.height()) >= 7;
  return is_large && has_only_corridors(grid) ? only_corridors : roomy_inside;
}

void weigh_path(Evidence& evidence, const Instance& maze, bool are_ends_guessed) {
  const Grid& grid = *maze.grid;
  const bool is_closed = evidence.doors == 0;
  const Grid region = region_of(grid, maze.start);
  if (region.is_open(maze.goal)) return;
  const bool is_shut_in = region.open_count() <= 2 || region_of(grid, maze.goal).open_count() <= 2;
  if (is_shut_in) evidence.absurdity = "an end is shut in";
  if (are_ends_guessed) evidence.absurdity = "there is no path between its likeliest ends";
  // A door that leads nowhere was more likely an obstacle at the edge.
  if (is_shut_in && !is_closed) evidence.shape = 0;
  // A wall all round is plainly meant as one, path or none, unless the whole floor is in pieces.
  if (!is_closed || (is_shut_in && 2 * largest_region(grid).open_count() <= grid.open_count()))
    evidence.flaws = std::max(evidence.flaws, evidence.absurdity.empty() ? no_path : absurd);
}

}  // namespace

std::optional<Sketch> Evidence::weigh(const std::function<Sketch()>& guess,
                                      const ReadOptions& options) {
  std::optional<Sketch> sketch;
  try {
    const Grid& grid = (sketch = guess())->grid;
    const auto gaps = border_gaps(grid);
    const std::uint64_t border = 2ULL * (grid.width() + grid.height()) - 4;
    for (const auto& gap : gaps) doors += gap.size();
    if (std::min(grid.width(), grid.height()) >= 4 && 6 * doors <= border)
      shape = shape_of_walled(grid, gaps.size());
    has_open_border = 6 * doors >= 5 * border;
    Sketch settled = *sketch;
    const Instance maze = settle_endpoints(settled, options);
    if (options.expects_path) weigh_path(*this, maze, !sketch->has_ends(options));
    // Ends that the user puts on its floor confirm a guess, however odd the maze.
    if (options.start && options.goal) {
      absurdity.clear();
    } else if (10 * grid.open_count() < grid.size().cells()) {
      is_nearly_all_wall = true;
      flaws = absurd;
      absurdity = "nearly all of it is wall";
    }
  } catch (const Doubt&) {
    return sketch;  // Ends that are in doubt say nothing of the walls.
  } catch (const InputError& error) {
    std::tie(flaws, absurdity) = std::pair(end_on_wall, error.what());
  }
  return sketch;
}

}  // namespace mazemark::formats
