#include <gtest/gtest.h>

#include "mazemark/corpus.hpp"

namespace mazemark::testing {
namespace {

const Sweep sweep{.generators = {"noise", "kruskal:braid=0.5"},
                  .sizes = {{9, 7}, {12, 5}},
                  .densities = {{}, 0.4},
                  .endpoints = {EndpointRule::corners, EndpointRule::connected},
                  .count = 3,
                  .filter = {.min_length = 4}};

void expect_the_same_in_any_order(const Source& source) {
  const auto describe = [](const Maze& maze) {
    return std::pair(maze.id(), checksum_of(maze.instance));
  };
  std::vector<std::pair<std::string, std::uint64_t>> forwards;
  Source::Reader reader(source);
  for (std::uint64_t index = 0; index < source.size(); ++index)
    forwards.push_back(describe(reader.at(index).load({})));
  for (std::uint64_t index = source.size(); index-- > 0;) {
    EXPECT_EQ(describe(reader.at(index).load({})), forwards[index]);
    EXPECT_EQ(describe(source.at(index)), forwards[index]);
  }
  EXPECT_THROW(reader.at(source.size()), InputError);
}

TEST(Source, OfAnyKindCanBeReadTwiceAndByIndex) {
  expect_the_same_in_any_order(sweep_source(sweep, builtin_generators()));

  const std::string folder = ::testing::TempDir() + "mazemark-source-" + std::to_string(::getpid());
  const auto writer = corpus_writer(std::make_shared<CorpusFolder>(folder, false),
                                    corpus_plan(sweep, {"jsonl"}), 1);
  writer->add(sweep_source(sweep, builtin_generators()), {}, {}, {});
  writer->seal({});
  writer->commit();
  const Source inputs = open_inputs({{folder, folder + "/mazes.jsonl"}}, builtin_generators(), {});
  EXPECT_EQ(inputs.size(), 2 * 48);
  expect_the_same_in_any_order(inputs);
  std::filesystem::remove_all(folder);
}

TEST(Source, GivesTheMazesOfItsIdsThoughItsSettingsShareGrids) {
  // A generator that wraps a carved one must not be thinned as if it were that one.
  auto generators = builtin_generators();
  GeneratorKind wrapped = generators.choose("kruskal").kind;
  wrapped.name = "wrapped";
  wrapped.make = [make = wrapped.make](const Arguments& arguments) -> Generate {
    return [carve = make(arguments)](Size size, Density density, Random& random) {
      return carve(size, density.value_or(0.5) * 0.9, random);
    };
  };
  generators.add(wrapped);
  const Source source =
      sweep_source({.generators = {"cave", "noise", "prim:braid=0.5", "kruskal", "wrapped"},
                    .sizes = {{9, 9}, {70, 12}},
                    .densities = {0.3, 0.05, {}, 0.45, 0.25, 0.6, 0.1, 0.41},
                    .endpoints = {EndpointRule::random, EndpointRule::connected},
                    .count = 3,
                    .terrains = {"flat", "mud"}},
                   generators);
  Source::Reader reader(source);
  for (std::uint64_t index = 0; index < source.size(); ++index) {
    const Maze maze = reader.at(index).load({});
    const Instance alone = rebuild(std::get<MazeId>(maze.origin), generators).second;
    ASSERT_EQ(checksum_of(maze.instance), checksum_of(alone)) << maze.id();
  }
}

TEST(GridCache, KeepsTheFirstGridsOfTheLatestSeriesThatFit) {
  GridCache cache(26000);
  const auto made_in = [&](std::uint64_t series) {
    std::vector<std::uint64_t> made;
    for (std::uint64_t number = 0; number < 5; ++number) {
      cache.get(series, number, [&] {
        made.push_back(number);
        return DrawnGrid{Grid({256, 256}), Random()};
      });
    }
    return made;
  };
  EXPECT_EQ(made_in(0).size(), 5);
  EXPECT_EQ(made_in(0), (std::vector<std::uint64_t>{3, 4}));
  EXPECT_EQ(made_in(1).size(), 5);
  EXPECT_EQ(made_in(0).size(), 5);
  EXPECT_EQ(made_in(1).size(), 2);
}

TEST(Plan, IsReadBackFromItsSpelling) {
  const LineupPlan lineup{{"dfs", "mine"}, 9, {{"mine", "python3 a.py"}}, {{"a.py", 77}}, 0.5};
  const InputPlan inputs{{{"a b", "c%"}, {.start = Cell{1, 2}}, Moves::eight}, 123};
  for (const Plan& plan : {Plan{sweep, lineup, {}, Shard{1, 3}}, Plan{inputs, lineup},
                           Plan{sweep, {}, CorpusPlan{"npy", "a=1", true, 5}}}) {
    EXPECT_EQ(values_of(parse_plan(values_of(plan))), values_of(plan));
  }
}

TEST(Splits, AreExactAtEveryCount) {
  const Splits splits("test=0.1,train=0.65,dev=0.25");
  std::map<std::string, std::uint64_t> counts;
  for (std::uint64_t number = 0; number < 200; ++number) {
    for (const Split& split : splits.all()) {
      ASSERT_EQ(splits.count_below(split, number), counts[split.name]);
      ASSERT_LT(std::abs(counts[split.name] - number * split.places.size() / 20.0), 0.999);
    }
    ++counts[splits.of_number(number).name];
  }
  EXPECT_EQ(counts, (decltype(counts){{"dev", 50}, {"test", 20}, {"train", 130}}));
}

TEST(Splits, OwnWallsThatStoredTestSetsNeverGaveToTraining) {
  const Splits all("train=0.5,dev=0.2,test=0.3");
  const Splits others("train_big=0.7,val2=0.1,eval=0.1,holdout=0.1");
  for (std::uint64_t hash = 0; hash < 700; ++hash) {
    EXPECT_EQ(std::ranges::count_if(all.all(), [&](const Split& one) { return one.owns(hash); }),
              1);
    const bool was_test = hash % 5 == 4 || hash % 10 == 8;
    EXPECT_EQ(all.named("test").owns(hash), was_test);
    EXPECT_EQ(others.named("eval").owns(hash), was_test);
    EXPECT_EQ(others.named("holdout").owns(hash), was_test);
    EXPECT_EQ(others.named("train_big").owns(hash), all.named("train").owns(hash));
    EXPECT_EQ(others.named("val2").owns(hash), all.named("dev").owns(hash));
  }
}

TEST(Errors, NameNoFlag) {
  try {
    Lineup{builtin_solvers().choose_all("wavefront")}.require_support(Moves::eight);
    FAIL();
  } catch (const InputError& error) {
    EXPECT_STREQ(error.what(), "wavefront does not work with 8 moves");
    EXPECT_EQ(
        error.message([](const Remedy& remedy) { return remedy.setting + '=' + remedy.value; }),
        "wavefront does not work with 8 moves; leave it out, or give moves=4");
  }
}

}  // namespace
}  // namespace mazemark::testing
