// Searches for the mazes on which a solver does worst. Each maze has a search of its own, with its
// own random numbers, so the mazes differ in earnest and do not depend on the threads.
#pragma once

#include "mazemark/run.hpp"

namespace mazemark {

enum class Measure : std::uint8_t { ratio, visited, expanded, peak_frontier };
/// These are in the order of Measure.
const std::vector<std::string>& measure_names();

/// The ids of evolved mazes have this in the place of a generator.
inline constexpr const char* evolved_label = "evolved";

struct Evolution {
  /// The first solver's measure is made large. It is divided by that of a second, if there is one.
  Lineup lineup;
  Measure measure = Measure::ratio;
  Size size;
  EndpointRule endpoints = EndpointRule::corners;
  Rules moves{};
  std::uint64_t seed = 1;
  std::uint64_t count = 1;
  /// Each search tries this many changes.
  std::uint64_t steps = 1;
};

struct Evolved {
  Maze maze;
  /// It is infinite if the first solver finds no path, or if either solver fails.
  double score = 0;
  /// These are the checked results that gave the score.
  Results results;
};

/// Throws InputError for an evolution that cannot work.
void require_possible(const Evolution& evolution);

/// Gives solvable mazes, the worst first. No two have the same walls, however they are turned, so
/// there are fewer than `count` if no more turn up. A request to stop gives the worst so far.
/// `on_progress` is told the steps that are done and the highest score, by one thread at a time.
std::vector<Evolved> evolve(const Evolution& evolution, unsigned threads,
                            const std::stop_token& stop = {},
                            const std::function<void(const Progress&, double)>& on_progress = {});

}  // namespace mazemark
