// A sweep is every generator × size × density, `count` mazes of each.
#pragma once

#include <memory>
#include <vector>

#include "mazemark/drawer.hpp"

namespace mazemark {

inline constexpr std::uint64_t max_count = 1'000'000'000;

struct Sweep {
  std::vector<Choice<GeneratorKind>> generators;
  std::vector<Size> sizes;
  std::vector<Density> densities;
  std::uint64_t count = 0;
  std::uint64_t seed = 1;
  EndpointRule endpoints = EndpointRule::corners;
  Moves moves = Moves::four;
  Filter filter{};
};

/// The items of a comma list. Throws if there are none.
std::vector<std::string_view> list_items(std::string_view list, std::string_view what);

// Each of these takes a comma list and drops repeats.
std::vector<Size> parse_sizes(std::string_view list);
/// Fractions, "native", and ranges such as "0.1..0.5/0.05".
std::vector<Density> parse_densities(std::string_view list);

template <class Kind>
std::vector<Choice<Kind>> parse_choices(std::string_view list, const Catalogue<Kind>& catalogue) {
  std::vector<Choice<Kind>> choices;
  std::set<std::string> labels;
  for (const std::string_view item : list_items(list, "algorithms")) {
    Choice<Kind> choice = catalogue.choose(item);
    if (labels.insert(choice.label()).second) choices.push_back(std::move(choice));
  }
  return choices;
}

template <class Kind>
std::string labels_of(const std::vector<Choice<Kind>>& choices) {
  std::vector<std::string> labels;
  labels.reserve(choices.size());
  for (const Choice<Kind>& choice : choices) labels.push_back(choice.label());
  return join(labels, ",");
}

struct SweepMazes {
  Mazes mazes;
  /// Maze `index` comes from `drawers[index / count]`.
  std::vector<std::shared_ptr<Drawer>> drawers;
};

/// Throws InputError for settings that cannot work.
SweepMazes mazes_of(const Sweep& sweep);

}  // namespace mazemark
