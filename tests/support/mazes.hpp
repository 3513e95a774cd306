#pragma once

#include <string>
#include <vector>

#include "mazemark/recipe.hpp"
#include "mazemark/solver.hpp"

namespace mazemark::testing {

inline const std::vector<Rules> every_rule = [] {
  std::vector<Rules> all{Moves::four};
  for (const Rules::Cut cut : {Rules::Cut::never, Rules::Cut::one, Rules::Cut::always}) {
    for (const Rules::Diagonal diagonal : {Rules::Diagonal::sqrt2, Rules::Diagonal::one})
      all.emplace_back(Moves::eight, cut, diagonal);
  }
  return all;
}();

Instance drawn(std::string_view text, Rules moves = Moves::four);
Instance generated(std::string_view generator, Size size, Density density = {},
                   std::uint64_t number = 0, EndpointRule endpoints = EndpointRule::corners);

/// Small mazes of many shapes and densities, solvable or not, with endpoints anywhere.
std::vector<Instance> assorted_mazes(Rules moves);

/// Some of those mazes under every rule and kind of step, with costs that are whole, real, below 1,
/// or of very different sizes.
const std::vector<Instance>& assorted_terrain();

Solution solve(std::string_view solver, const Instance& maze,
               std::uint64_t max_expanded = no_limit);

/// An algorithm's label as GoogleTest allows it in a test's name.
inline const auto test_name = [](const auto& info) {
  std::string name = info.param;
  for (char& c : name) c = std::isalnum(static_cast<unsigned char>(c)) != 0 ? c : '_';
  return name;
};

}  // namespace mazemark::testing
