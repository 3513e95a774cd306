#include "mutation.hpp"

#include "mazemark/regions.hpp"
#include "mazemark/shortest.hpp"
#include "mazemark/sweep.hpp"

namespace mazemark {
namespace {

Cell any_cell(Size size, Random& random) {
  const auto place = static_cast<int>(random.below(size.cells()));
  return size.cell_at(place);
}

Cell any_neighbour(Cell cell, Random& random) { return cell + steps[random.below(steps.size())]; }

/// The cells on and beside the solver's path decide the most of what it does.
Cell promising_cell(Size size, const Path& path, Random& random) {
  if (path.empty() || random.coin()) return any_cell(size, random);
  const Cell on_path = path[random.below(path.size())];
  return random.coin() ? on_path : any_neighbour(on_path, random);
}

/// One flip often cuts the path or opens a short cut, which a flip beside it can mend.
std::shared_ptr<const Grid> with_flips(const Instance& maze, const Path& path, Random& random) {
  const auto grid = std::make_shared<Grid>(*maze.grid);
  Cell cell = promising_cell(grid->size(), path, random);
  for (bool goes_on = true; goes_on; goes_on = random.coin()) {
    if (grid->contains(cell)) grid->row(cell.row)[cell.col / 64] ^= 1ULL << cell.col % 64;
    cell = any_neighbour(cell, random);
  }
  return grid;
}

bool is_far_enough(const Instance& maze, EndpointRule rule) {
  const auto cost = lowest_cost({maze.grid, maze.start, maze.goal, Moves::four});
  return cost && cost->value() >= rule.fewest_moves && cost->value() <= rule.most_moves;
}

}  // namespace

Instance first_maze(const Evolution& evolution, std::uint64_t number, const std::stop_token& stop) {
  // Far endpoints need the long ways of a carved maze.
  const auto [width, height] = evolution.size;
  const bool is_carved = evolution.endpoints.fewest_moves > (width + height) / 2U;
  const Sweep sweep{.generators = {is_carved ? "backtracker" : "noise"},
                    .sizes = {evolution.size},
                    .densities = {is_carved                     ? Density()
                                  : std::min(width, height) < 8 ? 0
                                                                : 0.15},
                    .endpoints = {evolution.endpoints},
                    .count = number + 1,
                    .seed = evolution.seed,
                    .moves = evolution.moves,
                    .filter = {.solvable = true},
                    .patience = 1};
  const Source source = sweep_source(sweep, builtin_generators());
  try {
    return Source::Reader(source).at(number).load({stop}).instance;
  } catch (const WorkError&) {
    throw InputError("found no solvable maze of {} with the endpoints {} to start from",
                     to_string(evolution.size), to_string(evolution.endpoints));
  }
}

std::optional<Instance> mutated(const Instance& maze, const Path& path, EndpointRule rule,
                                Random& random) {
  constexpr unsigned flips_for_each_move_of_an_end = 20;
  const bool has_free_ends = rule != EndpointRule::corners && rule != EndpointRule::farthest;
  Instance changed = maze;
  if (has_free_ends && random.below(flips_for_each_move_of_an_end) == 0) {
    Cell& end = random.coin() ? changed.start : changed.goal;
    end = random.coin() ? any_cell(maze.grid->size(), random) : any_neighbour(end, random);
  } else {
    changed.grid = with_flips(maze, path, random);
  }
  const Grid& grid = *changed.grid;
  if (rule == EndpointRule::farthest && grid.open_count() > 0)
    std::tie(changed.start, changed.goal) = far_ends(largest_region(grid));
  if (changed.start == changed.goal || !grid.is_open(changed.start) ||
      !grid.is_open(changed.goal) ||
      (rule.kind == EndpointRule::apart && !is_far_enough(changed, rule))) {
    return std::nullopt;
  }
  return changed;
}

}  // namespace mazemark
