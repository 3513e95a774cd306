#include "mazemark/sweep.hpp"

#include <algorithm>
#include <cmath>

namespace mazemark {
namespace {

constexpr std::size_t max_groups = 100'000;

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

template <class T, class Spell>
std::string spelled(const std::vector<T>& values, Spell spell) {
  std::vector<std::string> texts(values.size());
  std::ranges::transform(values, texts.begin(), spell);
  return join(texts, ",");
}

Plan plan_of(const Sweep& sweep) {
  Plan plan{{"generator", labels_of(sweep.generators)},
            {"size", spelled(sweep.sizes, [](Size size) { return to_string(size); })},
            {"density", spelled(sweep.densities, density_text)},
            {"count", std::to_string(sweep.count)},
            {"seed", std::to_string(sweep.seed)},
            {"endpoints", to_string(sweep.endpoints)},
            {"moves", std::to_string(direction_count(sweep.moves))}};
  sweep.filter.describe(plan);
  return plan;
}

}  // namespace

std::vector<std::string_view> list_items(std::string_view list, std::string_view what) {
  std::vector<std::string_view> items;
  for (const std::string_view item : split(list, ",;")) {
    if (!trim(item).empty()) items.push_back(trim(item));
  }
  if (items.empty()) throw InputError("the list of {} is empty", what);
  return items;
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

SweepMazes mazes_of(const Sweep& sweep) {
  const std::size_t groups = sweep.generators.size() * sweep.sizes.size() * sweep.densities.size();
  if (groups > max_groups) {
    throw InputError("{} combinations of generator, size and density are past the limit of {}",
                     groups, max_groups);
  }
  SweepMazes result;
  result.mazes.plan = plan_of(sweep);

  for (const auto& generator : sweep.generators) {
    for (const Size size : sweep.sizes) {
      for (const Density density : sweep.densities) {
        const auto drawer = std::make_shared<Drawer>(
            Settings{generator, size, density, sweep.endpoints, sweep.seed}, sweep.count,
            sweep.moves, sweep.filter);
        if (const auto caveat = drawer->recipe().density_caveat())
          add_once(result.mazes.caveats, *caveat);
        result.mazes.add(drawer);
        result.drawers.push_back(drawer);
      }
    }
  }
  return result;
}

}  // namespace mazemark
