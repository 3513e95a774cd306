// What every generator in the catalogue must do.
#include <gtest/gtest.h>

#include "mazemark/rooms.hpp"
#include "support/mazes.hpp"
#include "support/oracle.hpp"

namespace mazemark::testing {
namespace {

const std::vector<Size> sizes{{3, 3},  {4, 4},  {3, 41},  {41, 3},  {5, 5},
                              {5, 70}, {70, 6}, {17, 12}, {64, 65}, {131, 33}};

std::vector<std::string> carved_generators() {
  std::vector<std::string> names;
  const auto catalogue = builtin_generators();
  for (const GeneratorKind& kind : catalogue.all()) {
    if (kind.perfect) names.push_back(kind.name);
  }
  for (const char* variant : {"prim:variant=edge", "prim:variant=cell", "growing-tree:pick=newest",
                              "growing-tree:pick=oldest", "growing-tree:pick=random"})
    names.emplace_back(variant);
  return names;
}

using AnyGenerator = ::testing::TestWithParam<std::string>;
using CarvedGenerator = ::testing::TestWithParam<std::string>;

TEST_P(AnyGenerator, IsRebuiltFromItsId) {
  const auto catalogue = builtin_generators();
  const Recipe recipe({catalogue.choose(GetParam()), {22, 15}, 0.35, EndpointRule::random, 99});
  const Instance original = recipe.build({7, 3});
  const MazeId id = parse_maze_id(to_string(recipe.id({7, 3})));
  const Instance rebuilt = Recipe(settings_of(id, catalogue)).build(id.draw);
  EXPECT_EQ(*rebuilt.grid, *original.grid);
  EXPECT_EQ(rebuilt.start, original.start);
  EXPECT_EQ(rebuilt.goal, original.goal);
  EXPECT_NE(*recipe.build({7, 4}).grid, *original.grid);
  EXPECT_NE(*recipe.build({8, 3}).grid, *original.grid);
}

TEST_P(AnyGenerator, PlacesEndpointsByTheirRuleAtEverySizeAndDensity) {
  for (const Size size : sizes) {
    for (const Density density : {Density{}, {0.0}, {0.45}, {1.0}}) {
      for (const auto rule : {EndpointRule::corners, EndpointRule::random, EndpointRule::connected,
                              EndpointRule::farthest}) {
        const Instance maze = generated(GetParam(), size, density, 0, rule);
        const GraphShape shape = shape_of(*maze.grid);
        const bool is_in_region = rule >= EndpointRule::connected;
        if (rule != EndpointRule::corners &&
            (is_in_region ? shape.largest_region : shape.cells) > 1) {
          ASSERT_NE(maze.start, maze.goal);
        }
        if (density == 1.0 || !is_in_region) continue;
        ASSERT_TRUE(oracle_cost(maze));
      }
    }
  }
}

TEST_P(AnyGenerator, IsOneRegionJustIfItSaysSo) {
  std::size_t most_regions = 0;
  for (const Size size : sizes) {
    for (const Density density : {Density{}, {0.0}, {0.3}, {0.48}})
      most_regions =
          std::max(most_regions, shape_of(*generated(GetParam(), size, density).grid).regions);
  }
  EXPECT_EQ(most_regions == 1, builtin_generators().choose(GetParam()).kind.one_region);
}

TEST_P(AnyGenerator, MeetsTheDensityAsked) {
  for (const double density : {0.1, 0.25, 0.4}) {
    EXPECT_NEAR(generated(GetParam(), {201, 150}, density).grid->wall_fraction(), density, 0.01);
  }
}

TEST_P(CarvedGenerator, ListsTheDoorsOfItsMaze) {
  for (const Size size : sizes) {
    const Recipe recipe({builtin_generators().choose(GetParam()), size});
    Grid dug(size);
    dug.open({1, 1});
    for (const auto [from, to] : recipe.doors({5})) {
      for (const Cell cell : {from, to, Cell{(from.row + to.row) / 2, (from.col + to.col) / 2}})
        dug.open(cell);
    }
    ASSERT_EQ(dug, *recipe.build({5}).grid);
  }
}

TEST_P(CarvedGenerator, MakesASpanningTreeInsideABorder) {
  for (const Size size : sizes) {
    for (std::uint64_t number = 0; number < 5; ++number) {
      const Grid grid = *generated(GetParam(), size, {}, number).grid;
      const GraphShape shape = shape_of(grid);
      ASSERT_TRUE(shape.is_tree()) << to_string(size);
      ASSERT_EQ(shape.cells, 2 * rooms_in(size).cells() - 1);
      for (std::uint64_t n = 0; n < shape.cells; ++n) {
        const auto [row, col] = grid.nth_open(n);
        ASSERT_TRUE(row > 0 && row < size.height - 1 && col > 0 && col < size.width - 1);
        ASSERT_TRUE(row % 2 == 1 || col % 2 == 1);
      }
    }
  }
}

TEST_P(CarvedGenerator, LowerDensityOpensWallsAndHigherChangesNothing) {
  const Grid perfect = *generated(GetParam(), {40, 31}).grid;
  const Grid thinned = *generated(GetParam(), {40, 31}, 0.3).grid;
  EXPECT_EQ(*generated(GetParam(), {40, 31}, 0.9).grid, perfect);
  EXPECT_EQ(thinned.open_count(), 40 * 31 * 7 / 10);
  EXPECT_EQ(shape_of(thinned).regions, 1);
  for (std::uint64_t n = 0; n < perfect.open_count(); ++n)
    ASSERT_TRUE(thinned.is_open(perfect.nth_open(n)));
  EXPECT_EQ(generated(GetParam(), {40, 31}, 0).grid->open_count(), 38 * 29);
}

TEST(Endpoints, FarthestAreTheEndsOfATreesLongestPath) {
  Instance maze = generated("kruskal", {9, 9}, {}, 0, EndpointRule::farthest);
  const double chosen = oracle_cost(maze).value();
  for (std::uint64_t a = 0; a < maze.grid->open_count(); ++a) {
    for (std::uint64_t b = 0; b < a; ++b) {
      ASSERT_LE(oracle_cost({maze.grid, maze.grid->nth_open(a), maze.grid->nth_open(b)}), chosen);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(, AnyGenerator, ::testing::ValuesIn(builtin_generators().names()),
                         test_name);
INSTANTIATE_TEST_SUITE_P(, CarvedGenerator, ::testing::ValuesIn(carved_generators()), test_name);

}  // namespace
}  // namespace mazemark::testing
