#include <algorithm>

#include "mazemark/assignment.hpp"
#include "mazemark/formats.hpp"
#include "mazemark/goal_field.hpp"
#include "mazemark/terrain.hpp"

namespace mazemark {
namespace {

/// Rows are separated by spaces.
TestCase drawn(const std::string& name, std::string drawing, const ReadOptions& options = {}) {
  std::ranges::replace(drawing, ' ', '\n');
  return {name, parse_mazes(drawing, name, options).queries.at(0).instance};
}

/// These catch a missing direction, a slip at an edge, and rows that are taken for columns.
std::vector<TestCase> plain_cases() {
  return {
      drawn("two cells", "SG"),
      drawn("one row", "S...G"),
      drawn("goal to the left", "G.S"),
      drawn("one column", "S . . G"),
      drawn("goal above", "G . S"),
      drawn("unsolvable", "S.#. ..#. ##.G"),
      drawn("walls that touch at a corner", "S# #G"),
      drawn("no way round the edge", "S#. ### .#G"),
      drawn("round all four edges", "..... .###. .###. S#G.."),
      drawn("a loop", "S... .##. G..."),
      drawn("a loop the other way", "S.G .#. .#. ..."),
      drawn("wider than high", "..#...#.G S.#.#.#.. ....#...#"),
      drawn("higher than wide", "G.. ##. ... .## ... ##. S.."),
      drawn("away from the goal first", "....... .#####. .#S..#G .###.#. .....#."),
      drawn("a lure towards the goal", "....... .#####. S....#G .###.#. .###.#. .###..."),
  };
}

/// `evolve` found these. They were chosen to mislead greedy search, an estimate that is too high,
/// and an A* that never updates a queued cell, in as many orders and tie rules as they can.
constexpr std::array traps{
    "###...#.# #.#.#..#G ...S##... .......## ..#.##..# .###.#...",
    "#G.##. .#.#.. #..... ..#.## .##.#. ..S..# ##..## #....# ##....",
    ".#..G.# ...#.#. #..##.# ......# ##.#.## ##.S..# #####.#",
    "#.##### .#..#.. G.#...# .##.#S# ......# #...### ..#.###",
    "#.#...### G#..#.#.# ...##S... ##....... #..##.#.. ...#.###.",
    "#.G..#. .#.#... #.##..# #...... ##.#.## #..S.## #.#####",
    ".##.G# ..#.#. .....# ##.#.. .#.##. #..S.. ##..## #....# ....##",
    ".###.###. ##...##.. .#.#S..#. G#..#.... .##.#.##. ......#..",
    "##.... #....# ##..## ..S..# .##.#. ..#.## #..... .#.#.. #G.##.",
    "..G.#. .##### .#...# ...#.# .##S.. ....## ##..## .#.#.# ......",
};

template <class IsWall>
TestCase large(const std::string& name, int side, IsWall is_wall) {
  Grid grid({side, side});
  for (int row = 0; row < side; ++row) {
    for (int col = 0; col < side; ++col) {
      if (!is_wall(row, col)) grid.open({row, col});
    }
  }
  return {name, {std::make_shared<const Grid>(std::move(grid)), {0, 0}, {side - 1, side - 1}}};
}

/// A search that unmarks never leaves the first, a recursion overflows in the second, and a queue
/// whose cells are marked too late floods in the third.
std::vector<TestCase> large_cases() {
  const auto seals_corner = [](int row, int col) { return row + col == 17; };
  const auto winds = [](int row, int col) {
    return row % 2 == 1 && col != (row % 4 == 1 ? 96 : 0);
  };
  return {large("a sealed goal in a room", 10, seals_corner), large("a long corridor", 97, winds),
          large("open 100x100", 100, [](int, int) { return false; })};
}

TestCase random_case(std::uint64_t number, std::uint64_t seed, Random& random) {
  constexpr std::array kinds{"noise", "kruskal:braid=0.7", "noise", "backtracker"};
  const int width = 7 + 2 * static_cast<int>(random.below(7));
  const int height = 7 + 2 * static_cast<int>(random.below(7));
  const MazeId id{kinds[number % kinds.size()],
                  {width, height},
                  {},
                  number % 4 == 2 ? EndpointRule::random : EndpointRule::connected,
                  seed,
                  {number}};
  return {to_string(id), rebuild(id, builtin_generators()).second};
}

/// Walls off the middle of each shortest path in turn. Ends that touch cannot be parted.
std::optional<TestCase> unsolvable_twin(TestCase test) {
  for (Path path; !(path = shortest_path(test.maze)).empty();) {
    if (path.size() == 2) return std::nullopt;
    Grid grid = *test.maze.grid;
    grid.close(path[path.size() / 2]);
    test.maze.grid = std::make_shared<const Grid>(std::move(grid));
  }
  test.name += " (walled off)";
  return test;
}

/// Digs from the start towards the goal until there is a way.
TestCase solvable_twin(TestCase test) {
  const Cell goal = test.maze.goal;
  for (Cell at = test.maze.start; shortest_path(test.maze).empty();) {
    at = at + (at.row == goal.row ? Cell{0, std::clamp(goal.col - at.col, -1, 1)}
                                  : Cell{std::clamp(goal.row - at.row, -1, 1), 0});
    Grid grid = *test.maze.grid;
    grid.open(at);
    test.maze.grid = std::make_shared<const Grid>(std::move(grid));
  }
  test.name += " (dug through)";
  return test;
}

std::vector<TestCase> with_twins(const std::vector<TestCase>& suite) {
  std::vector<TestCase> pairs;
  for (const TestCase& test : suite) {
    pairs.push_back(test);
    auto twin = shortest_path(test.maze).empty() ? solvable_twin(test) : unsolvable_twin(test);
    if (twin) pairs.push_back(std::move(*twin));
  }
  return pairs;
}

void lay_terrain_on(std::vector<TestCase>& suite, const std::string& label, Random& random) {
  const LayTerrain lay = terrain_kinds().choose(label).make();
  for (auto& [name, maze] : suite) {
    Grid grid = *maze.grid;
    lay(grid, random);
    if (!has_digit_costs(*grid.terrain()))
      throw InputError("costs are given as the digits 1 to 9, but {} has others", label);
    maze = with_plain_ends({std::make_shared<const Grid>(std::move(grid)), maze.start, maze.goal});
  }
}

/// A search that counts moves, or takes the cheapest next cell, is wrong on these at any
/// `--terrain`.
std::vector<TestCase> dear_cases() {
  const ReadOptions priced{.costs = std::string(numbers_as_costs)};
  return {drawn("round a dear cell", "S9G 111", priced),
          drawn("round a dear cell the other way", "1G 19 1S", priced),
          drawn("a long way round", "11111 1###1 G999S", priced),
          drawn("a dear first step", "S1118 2###1 11G11", priced),
          drawn("across a river at its ford", "S191G 11911 11111", priced),
          drawn("straight through, as round is dearer", "S2G 212", priced)};
}

}  // namespace

std::vector<TestCase> test_suite(std::uint64_t random_count, std::uint64_t seed,
                                 const std::string& terrain, Assignment::Answer answer) {
  std::vector<TestCase> suite = plain_cases();
  for (std::size_t i = 0; i < traps.size(); ++i)
    suite.push_back(drawn(fmt::format("a trap for a hasty search {}", i + 1), traps[i]));
  Random random(seed);
  for (std::uint64_t number = 0; number < random_count; ++number)
    suite.push_back(random_case(number, seed, random));
  std::ranges::move(large_cases(), std::back_inserter(suite));
  const bool is_yes_or_no = answer == Assignment::Answer::says;
  if (is_yes_or_no) suite = with_twins(suite);
  if (terrain == flat_terrain) return suite;
  lay_terrain_on(suite, terrain, random);
  // These all have a path, and ask only which is the cheapest.
  if (!is_yes_or_no) std::ranges::move(dear_cases(), std::back_inserter(suite));
  return suite;
}

}  // namespace mazemark
