#include <gtest/gtest.h>

#include "mazemark/formats.hpp"
#include "support/mazes.hpp"

namespace mazemark::testing {
namespace {

/// The maze in our own text format, or the message that refuses it.
std::string reading(std::string_view bytes, const ReadOptions& options = {}) {
  try {
    return write_text(parse_mazes(bytes, "f", options).queries.at(0).instance);
  } catch (const InputError& error) {
    return error.message(
        [](const Remedy& remedy) { return "--" + remedy.setting + ' ' + remedy.value; });
  }
}

void expect_refusals(const std::vector<std::pair<std::string, std::string>>& causes) {
  for (const auto& [text, cause] : causes)
    EXPECT_PRED_FORMAT2(::testing::IsSubstring, cause, reading(text));
}

TEST(Micromouse, IsACarvedGridHoweverItIsDrawn) {
  for (const char* drawing :
       {"o---o---o\n| S   G |\no   o---o\n|       |\no---o---o\n",
        "+--+--+\r\n|s  g |\r\n+  +--+\r\n|     |\r\n+--+--+",
        "Japan finals\n2 2\n\n  +-+-+\n  |A B|\n  + +-+  \n\n  |   |\n  +-+-+\n\n",
        " IN\n+---+---+\n| S * G |\n+   +---+\n|       |\n+---+---+\n OUT",
        "+ - + - +\n| S   G |\n+   + - +\n|       |\n+ - + - +\n",
        "o---o---o\n| S   G |\no    ---o\n|       |\no---o---o\n"}) {
    EXPECT_EQ(reading(drawing), "5 5\n#####\n#S.G#\n#.###\n#...#\n#####\n") << drawing;
  }
}

TEST(Micromouse, TakesGapsInTheBorderAndTheNearestGoal) {
  EXPECT_EQ(reading("+--+--+\n\n+--+--+"), "3 5\n#####\nS...G\n#####\n");
  EXPECT_EQ(reading("+-+-+-+\n|G G S|\n+-+-+-+"), "3 7\n#######\n#..G.S#\n#######\n");
}

TEST(Micromouse, RefusesWhatIsOutOfStep) {
  expect_refusals({{"o---o---o\n|  |    |\no---o---o", "line 2: unknown character '|' in column 4"},
                   {"o---o---o\n|       |\no-- o---o", "line 3: the wall at column 2"},
                   {"o---o---o\n|       |   |\no---o---o", "line 2: column 13 lies outside"},
                   {"o---o---o\n|       |", "line 2: the last line of posts is missing"},
                   {"o---o--o\n|      |\no---o--o", "line 1: the posts are not evenly spaced"}});
}

TEST(TypedMaze, IsTheSameInAnySymbols) {
  for (
      const char* text :
      {"XXXXX\nXo--X\nXXX-X\nXF--X\nXXXXX", "1 1 1 1 1\n1 2 0 0 1\n1 1 1 0 1\n1 3 0 0 1\n1 1 1 1 1",
       "█████\n█A  █\n███ █\n█B  █\n█████", "11111\n1P0C1\n11101\n1EN01\n11111",
       "2024-03-05\n#####\n#@..#\n###.#\n#$..#\n#####",
       "1,1,1,1,1\n1,2,,,1\n1,1,1,,1\n1,3,,,1\n1,1,1,1,1",
       "A,B,C,D,E\n1,1,1,1,1\n1,2,0,0,1\n1,1,1,0,1\n1,3,0,0,1\n1,1,1,1,1",
       "00000\n0S  0\n000 0\n0G  0\n00000", "XXXXX\nXS**X\nXXX*X\nXG**X\nXXXXX",
       R"({"m": [{"r": ["#####"]}, {"r": ["#S..#"]}, {"r": ["###.#"]}, {"r": ["#G..#"]}, {"r": ["#####"]}]})"}) {
    EXPECT_EQ(reading(text), "5 5\n#####\n#S..#\n###.#\n#G..#\n#####\n") << text;
  }
}

TEST(TypedMaze, TakesEndsThatAreStatedOverSeveralLines) {
  EXPECT_EQ(reading("{'m': ['...', '#..', '#..'],\n'goal': [\n0,\n2\n], 'start': [\n1,\n1]}"),
            "3 3\n..G\n#S.\n#..\n");
}

TEST(TypedMaze, HeedsWhatItsCaptionsSay) {
  for (const char* text : {"1 = open, 0 = blocked\nS11\n001\nG11", "Wall: 0\nS11\n001\nG11",
                           R"(char m[3][4] = {"S..", "##.", "G.."};)"})
    EXPECT_EQ(reading(text), "3 3\nS..\n##.\nG..\n") << text;
  for (const std::string ends : {"print(bfs(m, (1, 1), (2, 0)))", "src = (1, 1)\ndst = (2, 0)",
                                 "startRow = 1\nstartCol = 1\nend_row = 2\nend_col = 0"})
    EXPECT_EQ(reading("m = [[0, 0, 1], [1, 0, 0], [0, 0, 0]]\n" + ends), "3 3\n..#\n#S.\nG..\n")
        << ends;
}

TEST(MovingAiMap, HasItsOwnLetters) {
  EXPECT_EQ(reading("type octile\r\nheight 2\r\nwidth 4\r\nmap\r\n.@OG\r\nSTW.\r\n\r\n"),
            "2 4\nS##.\n.##G\n");
  expect_refusals({{"type hex\nheight 1\nwidth 1\nmap\n.", "line 1: the map's type is 'hex'"},
                   {"type octile\nheight 2\nwidth 2\nmap\n..\n.", "line 6: the row has 1 cells"},
                   {"type octile\nheight 2\nwidth 2\nmap\n..", "header's height is 2"},
                   {"type octile\nheight 1\nwidth 2\nmap\n.?", "unknown character '?'"}});
}

TEST(AnyFile, IsRefusedWithItsLineAndCause) {
  expect_refusals({{"", "f: there is no maze"},
                   {"S.#\n.?.\n..G", "f: line 2: unknown character '?'"},
                   {"S.#\n..\n..G", "line 2: ragged"},
                   {"S.#\n.S.\n..G", "line 2: two starts"},
                   {"4 7\nS.#\n..G", "line 1: the size 4 by 7 fits neither way"},
                   {"0,1\n0,2", "line 2: unknown character '2'"},
                   {"1 0 0\n1 0 0\n1 1 1", "--wall"},
                   {"###\n###", "no open cell"},
                   {"#DIV/0!,1,1,1\n0,0,0,0\n1,1,1,0", "line 1: unknown value '#DIV/0!'"},
                   {"{\"rows\": [\"..\"], \"start\": [0, 5]}", "outside the maze"},
                   {"{\"rows\": 3}", "line 1: expected one whole JSON object"}});
  EXPECT_EQ(reading("..\n#.", {.start = Cell{1, 0}}), "f: line 2: the start (1,0) is on a wall");
}

TEST(AnyFile, CannotClaimAHugeSize) {
  expect_refusals({{"1000000 1000000\nS.\n.G", "past the limit"},
                   {"30000 30000\nS \n G", "fits neither way"},
                   {"type octile\nheight 99999999\nwidth 9\nmap\n.", "past the limit"},
                   {"type octile\nheight 30000\nwidth 30000\nmap\n.", "the row has 1 cells"},
                   {write_png(Grid({20, 20})).substr(0, 50), "the PNG cannot be read"}});
}

}  // namespace
}  // namespace mazemark::testing
