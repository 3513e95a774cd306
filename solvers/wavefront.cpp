// Bit-parallel breadth-first search (after Lee, 1961): shifts and masks advance a whole level at
// once. Neighbours are always one level apart, so one bit a cell that flips every second level is
// enough to find the way back (Akers, 1967).
#include "support/wavefront.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "mazemark/search/observer.hpp"

// Highway compiles this file once for each instruction set whose vectors have a fixed size.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "wavefront.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
#include "support/wave_registers-inl.hpp"
#include "support/wave_tiles-inl.hpp"

namespace mazemark::solvers::HWY_NAMESPACE {

/// Calls `use(wave)` with the quickest wave that can do the job. All give the same results.
template <class Use>
auto with_wave(const Instance& maze, const SearchContext& context, Use use) {
  const int side = std::max(maze.grid->width(), maze.grid->height());
  const bool is_plain =
      context.trace == nullptr && context.max_expanded >= maze.grid->size().cells();
  if (is_plain && side <= 32) return use(RegisterWave<std::uint32_t>(maze));
  if (is_plain && side <= 64) return use(RegisterWave<std::uint64_t>(maze));
  return use(TileWave(maze, context));
}

template <class Wave>
Path path_back(const Wave& wave, Cell cell, std::uint32_t level) {
  Path path(level + 1);
  path[level] = cell;
  while (level-- > 0) {
    const auto leads_back = [&](Direction side) {
      return wave.is_at_level(cell + steps[side], level);
    };
    cell = cell + (leads_back(left)    ? steps[left]
                   : leads_back(up)    ? steps[up]
                   : leads_back(right) ? steps[right]
                                       : steps[down]);
    path[level] = cell;
  }
  return path;
}

Solution solve(const Instance& maze, const SearchContext& context) {
  return with_wave(maze, context, [&](auto&& wave) -> Solution {
    const auto level = wave.spread_to(maze.goal);
    const Counts counts = wave.counts();
    if (level) return {Status::found, path_back(wave, maze.goal, *level), counts};
    return {counts.expanded == counts.visited ? Status::no_path : Status::gave_up, {}, counts};
  });
}

std::optional<std::uint32_t> goal_level(const Instance& maze, const SearchContext& context) {
  return with_wave(maze, context, [&](auto&& wave) { return wave.spread_to(maze.goal); });
}

}  // namespace mazemark::solvers::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mazemark {
namespace solvers {

HWY_EXPORT(solve);
HWY_EXPORT(goal_level);

SolverKind wavefront() {
  return {.name = "wavefront",
          .summary = "bit-parallel breadth-first search, a whole level at a time",
          .frontier = Frontier::wave,
          .with_four_moves = Promise::lowest_cost,
          .uses_wave_kernel = true,
          .make = [](const Arguments&) -> Solve {
            return [](const Instance& maze, const SearchContext& context) {
              return HWY_DYNAMIC_DISPATCH(solve)(maze, context);
            };
          }};
}

}  // namespace solvers

std::optional<Cost> wavefront_cost(const Instance& maze) {
  using namespace solvers;
  Scratch scratch;
  const auto level = HWY_DYNAMIC_DISPATCH(goal_level)(maze, {scratch});
  return level ? std::optional(Cost(*level)) : std::nullopt;
}

}  // namespace mazemark
#endif
