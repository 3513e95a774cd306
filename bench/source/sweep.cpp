#include "mazemark/sweep.hpp"

#include <algorithm>
#include <cmath>

#include "generated_group.hpp"

namespace mazemark {
namespace {

template <class T>
void add_once(std::vector<T>& values, const T& value) {
  if (std::ranges::find(values, value) == values.end()) values.push_back(value);
}

void add_range(std::vector<Density>& densities, std::string_view text) {
  const std::size_t dots = text.find("..");
  const auto end_and_step = split(text.substr(dots + 2), "/");
  if (end_and_step.size() != 2) {
    throw InputError("a density range is FROM..TO/STEP, as in 0.1..0.5/0.05, not '{}'",
                     excerpt(text));
  }
  const double from = parse_real(text.substr(0, dots), "density", 0, 1);
  const double to = parse_real(end_and_step[0], "the end of a density range", from, 1);
  const double step = parse_real(end_and_step[1], "the step of a density range", 0.0001, 1);
  // Rounding makes each value the very one that its decimal spelling gives.
  const int last = static_cast<int>((to - from) / step + 1e-9);
  for (int i = 0; i <= last; ++i) {
    add_once(densities, Density(std::min(to, std::round((from + i * step) * 1e12) / 1e12)));
  }
}

}  // namespace

MazeId Sweep::id_at(std::uint64_t index) const {
  std::uint64_t group = index / count;
  const auto take = [&group](const auto& values) {
    return values[std::exchange(group, group / values.size()) % values.size()];
  };
  const EndpointRule rule = take(endpoints);
  const Density density = take(densities);
  const Size size = take(sizes);
  return {take(generators), size, density, rule, seed, {index % count}};
}

std::vector<Size> parse_sizes(std::string_view list) {
  std::vector<Size> sizes;
  for (const std::string_view item : list_items(list, "sizes")) add_once(sizes, parse_size(item));
  return sizes;
}

std::vector<Density> parse_densities(std::string_view list) {
  std::vector<Density> densities;
  for (const std::string_view item : list_items(list, "densities")) {
    if (item.find("..") != std::string_view::npos) {
      add_range(densities, item);
    } else {
      add_once(densities, parse_density(item));
    }
  }
  return densities;
}

std::vector<EndpointRule> parse_endpoint_rules(std::string_view list) {
  std::vector<EndpointRule> rules;
  for (const std::string_view item : list_items(list, "endpoint rules"))
    add_once(rules, parse_endpoint_rule(item));
  return rules;
}

double parse_patience(std::string_view text) { return parse_real(text, "patience", 0, 1e6); }

Source sweep_source(const Sweep& sweep, const Catalogue<GeneratorKind>& generators,
                    Redrawing redrawing) {
  Source source;
  source.caveats = for_each_group(sweep, generators, std::move(redrawing),
                                  [&](MazeGroup group) { source.add(std::move(group)); });
  return source;
}

}  // namespace mazemark
