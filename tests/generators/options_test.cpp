// Drawn densities, endpoints on rooms and at a distance, turned mazes, and the screen for long
// paths.
#include <gtest/gtest.h>
#include <hwy/highway.h>

#include <map>

#include "mazemark/sweep.hpp"
#include "mazemark/symmetry.hpp"
#include "support/mazes.hpp"
#include "support/oracle.hpp"

namespace mazemark::testing {
namespace {

Recipe recipe_of(const std::string& id) {
  return Recipe(settings_of(parse_maze_id(id + "/s1/n0"), builtin_generators()));
}

TEST(SpreadNoise, DrawsItsDensityEvenlyAndItsCellsIndependently) {
  const Recipe recipe = recipe_of("noise:spread=0.2/130x70/0.4/corners");
  std::array<int, 4> quarters{};
  double covariance = 0;
  for (std::uint64_t number = 0; number < 400; ++number) {
    const Grid grid = *recipe.build({number}).grid;
    const double walls = grid.wall_fraction();
    ASSERT_NEAR(walls, 0.4, 0.225);
    ++quarters[std::clamp(static_cast<int>((walls - 0.2) * 10), 0, 3)];
    for (int place = 0; place < 60 * 60; ++place) {
      const Cell cell{place / 60, place % 60};
      const auto deviation = [&](Cell at) { return (grid.is_open(at) ? 0 : 1) - walls; };
      for (const Cell step : {Cell{0, 1}, {1, 0}, {0, 32}, {0, 64}})
        covariance += deviation(cell) * deviation(cell + step) / (400 * 3600);
    }
  }
  for (const int count : quarters) EXPECT_NEAR(count, 100, 30);
  EXPECT_NEAR(covariance, 0, 0.002);
}

TEST(SpreadNoise, CanHaveAnExactNumberOfWalls) {
  for (std::uint64_t number = 0; number < 50; ++number)
    ASSERT_EQ(recipe_of("noise:walls=exact/10x10/0.37/random").build({number}).grid->open_count(),
              63);
}

void expect_a_sound_screen(const std::string& id, std::uint32_t moves) {
  const Recipe recipe = recipe_of(id);
  std::uint64_t turned_down = 0;
  for (std::uint64_t redraws = 0; redraws < 400; ++redraws) {
    for (auto count = recipe.count_too_short(moves, {0, redraws}); count > 0;
         --count, ++turned_down) {
      const auto cost = oracle_cost(recipe.build({0, redraws++}));
      ASSERT_TRUE(!cost || *cost < moves) << id << "/r" << redraws - 1;
    }
  }
  EXPECT_GT(turned_down, 100) << id;
}

TEST(Screen, TurnsDownOnlyShortPathsWithEveryInstructionSet) {
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    for (const char* size : {"32x32", "30x30", "5x31", "17x9"}) {
      for (const std::uint32_t moves : {16U, 17U, 29U})
        expect_a_sound_screen(fmt::format("noise:spread=0.1/{}/0.38/random", size), moves);
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(Screen, ChangesNoMaze) {
  const Sweep long_paths{.generators = {"noise:spread=0.1"},
                         .sizes = {{20, 20}},
                         .densities = {0.4},
                         .endpoints = {EndpointRule::random},
                         .count = 20,
                         .filter = {.min_length = 40}};
  GeneratorKind plain = builtin_generators().choose("noise").kind;
  plain.make_screen = {};
  const Source screened = sweep_source(long_paths, builtin_generators());
  const Source unscreened = sweep_source(long_paths, {"generator", {plain}});
  for (std::uint64_t i = 0; i < long_paths.count; ++i)
    EXPECT_EQ(screened.at(i).id(), unscreened.at(i).id());
}

TEST(Endpoints, ApartDrawsEachDistanceAsOftenThoughLongOnesAreRare) {
  const Source source = sweep_source({.generators = {"kruskal"},
                                      .sizes = {{9, 9}},
                                      .endpoints = {parse_endpoint_rule("apart:18..21")},
                                      .count = 400},
                                     builtin_generators());
  std::map<double, int> lengths;
  for (std::uint64_t i = 0; i < source.size(); ++i)
    ++lengths[oracle_cost(source.at(i).instance).value()];
  EXPECT_EQ(lengths.size(), 4);
  for (const double length : {18, 19, 20, 21}) EXPECT_NEAR(lengths[length], 100, 30);
}

TEST(Endpoints, RoomsAreTwoDifferentRooms) {
  for (std::uint64_t number = 0; number < 100; ++number) {
    const auto [grid, start, goal, moves] = recipe_of("prim/8x5/native/rooms").build({number});
    ASSERT_EQ(start.row & start.col & goal.row & goal.col & 1, 1);
    ASSERT_NE(start, goal);
  }
  EXPECT_THROW(recipe_of("noise/9x9/native/rooms"), InputError);
  EXPECT_THROW(recipe_of("noise/9x9/native/apart:81"), InputError);
}

TEST(Symmetry, AnIdNamesEachOfEightMazesWithOneShortestLength) {
  const Recipe recipe = recipe_of("noise/70x9/0.2/connected");
  const Instance maze = recipe.build({3, 2});
  std::set<std::uint64_t> checksums;
  for (unsigned symmetry = 0; symmetry < symmetry_count; ++symmetry) {
    const Instance other = recipe.build(parse_maze_id(to_string(recipe.id({3, 2, symmetry}))).draw);
    checksums.insert(checksum_of(other));
    EXPECT_EQ(oracle_cost(other), oracle_cost(maze));
    EXPECT_EQ(canonical_hash(*other.grid), canonical_hash(*maze.grid));
  }
  EXPECT_EQ(checksums.size(), symmetry_count);
}

}  // namespace
}  // namespace mazemark::testing
