#include <algorithm>

#include "mazemark/formats.hpp"
#include "mazemark/grade.hpp"
#include "mazemark/sweep.hpp"

namespace mazemark {
namespace {

/// Rows are separated by spaces.
TestCase drawn(const std::string& name, std::string drawing) {
  std::ranges::replace(drawing, ' ', '\n');
  return {name, parse_mazes(drawing, name, {}).queries.at(0).instance};
}

}  // namespace

std::vector<TestCase> test_suite(std::uint64_t random_count, std::uint64_t seed) {
  std::vector<TestCase> suite{
      drawn("two cells", "SG"),
      drawn("one row", "S...G"),
      drawn("goal to the left", "G.S"),
      drawn("one column", "S . . G"),
      drawn("goal above", "G . S"),
      drawn("unsolvable", "S.#. ..#. ##.G"),
      drawn("walls that touch at a corner", "S# #G"),
      drawn("no way round the edge", "S#. ### .#G"),
      drawn("a loop", "S... .##. G..."),
      drawn("a loop the other way", "S.G .#. .#. ..."),
      drawn("wider than high", "..#...#.G S.#.#.#.. ....#...#"),
      drawn("higher than wide", "G.. ##. ... .## ... ##. S.."),
      drawn("away from the goal first", "....... .#####. .#S..#G .###.#. .....#."),
      drawn("a lure towards the goal", "....... .#####. S....#G .###.#. .###.#. .###..."),
  };
  const auto generators = builtin_generators();
  Random random(seed);
  for (std::uint64_t number = 0; number < random_count; ++number) {
    constexpr std::array kinds{"noise", "kruskal:braid=0.7", "noise", "backtracker"};
    const int width = 7 + 2 * static_cast<int>(random.below(7));
    const int height = 7 + 2 * static_cast<int>(random.below(7));
    const MazeId id{kinds[number % kinds.size()],
                    {width, height},
                    {},
                    number % 4 == 2 ? EndpointRule::random : EndpointRule::connected,
                    seed,
                    {number}};
    const Instance maze = Recipe(settings_of(id, generators)).build(id.draw);
    suite.push_back({to_string(id), maze});
  }
  // This comes last, as a slow program may take all its time on it.
  const MazeId open{"noise", {100, 100}, 0.0, EndpointRule::corners};
  suite.push_back({"open 100x100", Recipe(settings_of(open, generators)).build({})});
  return suite;
}

}  // namespace mazemark
