// What students are asked to do, and the mazes on which they are tried.
#pragma once

#include "mazemark/source.hpp"
#include "mazemark/system/clock.hpp"

namespace mazemark {

struct Assignment {
  enum class Input : std::uint8_t { text, matrix, json };
  /// With `says`, a program has found a path if its output holds the phrase.
  enum class Answer : std::uint8_t { path, length, says };

  Input input = Input::text;
  Answer answer = Answer::path;
  std::string phrase{};
  /// The first row and column have this number in the input, and in a strict answer.
  int base = 0;
  bool expects_shortest = true;
  /// A path must then be all the pairs in brackets, row first, from the start to the goal.
  bool is_strict = false;
  /// This is a label, such as "random:max=9". With any but flat, costs are given as digits.
  std::string terrain = flat_terrain;
  bool is_confined = true;
  os::Seconds timeout{2};

  [[nodiscard]] bool has_terrain() const { return terrain != flat_terrain; }
  [[nodiscard]] bool wants_printed_path() const {
    return input != Input::json && answer == Answer::path;
  }
};

/// What a program gets on its standard input.
std::string input_for(const Instance& maze, const Assignment& assignment);

/// S and G hide the digits of their cells, so on terrain those cost 1.
Instance with_plain_ends(Instance maze);

struct TestCase {
  std::string name;
  Instance maze;
};

/// The cases that catch the usual faults, and this many random mazes. Throws InputError for terrain
/// that digits cannot show. If the answer is only yes or no, each maze has a twin of its size with
/// the other answer, so that a guess gets half.
std::vector<TestCase> test_suite(std::uint64_t random_count, std::uint64_t seed,
                                 const std::string& terrain = flat_terrain,
                                 Assignment::Answer answer = Assignment::Answer::path);

/// Gives a teacher's own mazes as cases. Throws InputError for one that the assignment cannot set.
std::vector<TestCase> cases_from(const Source& source, const Assignment& assignment);

}  // namespace mazemark
