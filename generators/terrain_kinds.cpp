#include <cmath>

#include "mazemark/terrain_kind.hpp"
#include "steps/steps.hpp"

namespace mazemark {
namespace {

/// With these limits, no maze has costs whose sum is too large for a Terrain.
constexpr std::uint64_t highest_cost = 1'000'000;
constexpr double lowest_cost = 0.001;

Parameter max_parameter() {
  return {"max", "9", "the highest cost", [](std::string_view text) {
            return std::to_string(parse_whole(text, "max", 1, highest_cost));
          }};
}

Ground whole_ground(const Arguments& /*arguments*/) { return Ground::whole; }

/// Calls `cost_at(index)` for each cell in reading order.
template <class CostAt>
void lay_each(Grid& grid, CostAt cost_at) {
  std::size_t index = 0;
  grid.lay_terrain([&](int /*row*/, std::span<double> costs) {
    for (double& cost : costs) cost = cost_at(index++);
  });
}

TerrainKind flat() {
  return {.name = flat_terrain,
          .summary = "every open cell costs 1",
          .ground = [](const Arguments&) { return Ground::flat; },
          .make = [](const Arguments&) { return LayTerrain(); }};
}

TerrainKind random_costs() {
  return {.name = "random",
          .summary = "each cell costs a whole number from 1 up, drawn evenly",
          .parameters = {max_parameter()},
          .ground = whole_ground,
          .make = [](const Arguments& arguments) -> LayTerrain {
            return [most = static_cast<std::uint32_t>(arguments.number("max"))](Grid& grid,
                                                                                Random& random) {
              lay_each(grid, [&](std::size_t) { return 1.0 + random.below(most); });
            };
          }};
}

/// This share of the open cells lies lower.
float water_level(const Grid& grid, const std::vector<float>& heights, double share) {
  std::vector<float> open(heights.size() + 1);
  std::size_t count = 0;
  for (int row = 0, index = 0; row < grid.height(); ++row) {
    for (int col = 0; col < grid.width(); ++col) {
      open[count] = heights[index++];
      count += static_cast<std::size_t>(grid.is_open({row, col}));
    }
  }
  open[count] = HUGE_VALF;
  const auto level = open.begin() + std::lround(share * static_cast<double>(count));
  std::nth_element(open.begin(), level, open.begin() + static_cast<std::ptrdiff_t>(count));
  return *level;
}

TerrainKind mud() {
  constexpr int patch_spacing = 10;
  const auto cost = [](std::string_view text) {
    return fmt::format("{}", parse_real(text, "cost", lowest_cost, highest_cost));
  };
  return {.name = "mud",
          .summary = "rounded patches of one cost, on ground that costs 1",
          .parameters = {fraction_parameter("share", 0.3, "the share of open cells that are mud"),
                         {"cost", "5", "what mud costs", cost}},
          .ground =
              [](const Arguments& arguments) {
                return to_whole(arguments.text("cost")) ? Ground::whole : Ground::real;
              },
          .make = [](const Arguments& arguments) -> LayTerrain {
            return [share = arguments.number("share"),
                    costs = std::array{1.0, arguments.number("cost")}](Grid& grid, Random& random) {
              const std::vector<float> heights = relief(grid.size(), patch_spacing, random);
              const float level = water_level(grid, heights, share);
              lay_each(grid,
                       [&](std::size_t index) { return costs[heights[index] < level ? 1 : 0]; });
            };
          }};
}

TerrainKind hills() {
  constexpr int hill_spacing = 24;
  return {.name = "hills",
          .summary = "whole costs from 1 up that vary smoothly",
          .parameters = {max_parameter()},
          .ground = whole_ground,
          .make = [](const Arguments& arguments) -> LayTerrain {
            return [most = arguments.number("max")](Grid& grid, Random& random) {
              const std::vector<float> heights = relief(grid.size(), hill_spacing, random);
              const auto range = std::ranges::minmax(heights);
              const double rise = range.max > range.min ? most / (range.max - range.min) : 0;
              lay_each(grid, [&](std::size_t index) {
                return std::min(most, 1.0 + static_cast<int>((heights[index] - range.min) * rise));
              });
            };
          }};
}

}  // namespace

const Catalogue<TerrainKind>& terrain_kinds() {
  static const Catalogue<TerrainKind> all("terrain", {flat(), random_costs(), mud(), hills()});
  return all;
}

}  // namespace mazemark
