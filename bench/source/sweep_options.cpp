#include "mazemark/sweep_options.hpp"

#include <algorithm>
#include <cmath>

#include "mazemark/terrain.hpp"

namespace mazemark {
namespace {

using Text = std::string_view;
using Role = SweepOption::Role;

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
    densities.emplace_back(std::min(to, std::round((from + i * step) * 1e12) / 1e12));
  }
}

/// Two values are the same if they have the same key.
template <class T, class Key>
void drop_repeats(std::vector<T>& values, Key key_of) {
  std::set<std::decay_t<decltype(key_of(values[0]))>> seen;
  std::erase_if(values, [&](const T& value) { return !seen.insert(key_of(value)).second; });
}

void read_densities(Sweep& sweep, Text list, Text /*what*/) {
  sweep.densities.clear();
  for (const Text item : list_items(list, "densities")) {
    if (item.find("..") != Text::npos) {
      add_range(sweep.densities, item);
    } else {
      sweep.densities.push_back(parse_density(item));
    }
    if (sweep.densities.size() > max_groups)
      throw InputError("the densities are past the limit of {}", max_groups);
  }
  drop_repeats(sweep.densities, std::identity());
}

/// Repeats are dropped.
template <class Parse, class Spell>
auto parse_list(Text list, Text what, Parse parse, Spell spell) {
  std::vector<decltype(parse(list))> values;
  for (const Text item : list_items(list, what)) values.push_back(parse(item));
  drop_repeats(values, spell);
  return values;
}

const auto spelt = [](const auto& value) { return to_string(value); };
std::string flag_text(bool is_set) { return is_set ? "true" : ""; }
std::string number_text(std::optional<double> number) {
  return number ? fmt::format("{}", *number) : "";
}

// clang-format off
std::vector<SweepOption> option_table() { return {
  {"generator", Role::axis, "NAME", "NAME or NAME:KEY=VALUE", "noise,backtracker,kruskal",
   [](Sweep& sweep, Text text, Text) {
     sweep.generators = parse_list(text, "generators", [](Text item) { return std::string(item); },
                                   std::identity()); },
   [](const Sweep& sweep) { return join(sweep.generators, ","); }},
  {"size", Role::axis, "SIZE", "N or WIDTHxHEIGHT, in cells, walls included", "31,101",
   [](Sweep& sweep, Text text, Text) { sweep.sizes = parse_list(text, "sizes", parse_size, spelt); },
   [](const Sweep& sweep) { return join(sweep.sizes, ",", spelt); }},
  {"density", Role::axis, "SHARE",
   "the wall fraction, or native; a sweep also takes ranges such as 0.1..0.5/0.05", "native",
   read_densities,
   [](const Sweep& sweep) { return join(sweep.densities, ",", density_text); }},
  {"endpoints", Role::axis, "RULE",
   "connected, corners, random, farthest, rooms, or apart:FEWEST..MOST moves", "connected",
   [](Sweep& sweep, Text text, Text) {
     sweep.endpoints = parse_list(text, "endpoint rules", parse_endpoint_rule, spelt); },
   [](const Sweep& sweep) { return join(sweep.endpoints, ",", spelt); }},
  {"terrain", Role::axis, "NAME",
   "what open cells cost: flat, random:max=9, mud:share=0.3:cost=5 or hills:max=9", flat_terrain,
   [](Sweep& sweep, Text text, Text) { sweep.terrains = labels_of(terrain_kinds().choose_all(text)); },
   [](const Sweep& sweep) { return sweep.has_terrain() ? join(sweep.terrains, ",") : ""; }},
  {"count", Role::count, "N", "mazes for each combination of the lists above", "100",
   [](Sweep& sweep, Text text, Text what) { sweep.count = parse_whole(text, what, 1, max_count); },
   [](const Sweep& sweep) { return std::to_string(sweep.count); }},
  {"seed", Role::seed, "N", "another seed gives other mazes", "1",
   [](Sweep& sweep, Text text, Text what) { sweep.seed = parse_whole(text, what); },
   [](const Sweep& sweep) { return std::to_string(sweep.seed); }},
  {"moves", Role::rules, "RULES", rules_help(), "4",
   [](Sweep& sweep, Text text, Text) { sweep.moves = parse_rules(text); },
   [](const Sweep& sweep) { return to_string(sweep.moves); }},
  {"solvable", Role::filter, "", "redraw a maze until it has a path", {},
   [](Sweep& sweep, Text, Text) { sweep.filter.solvable = true; },
   [](const Sweep& sweep) { return flag_text(sweep.filter.solvable); }},
  {"min-length", Role::filter, "N", "redraw until its shortest path costs at least this", {},
   [](Sweep& sweep, Text text, Text what) {
     sweep.filter.min_length = parse_real(text, what, 0, Terrain::max_total); },
   [](const Sweep& sweep) { return number_text(sweep.filter.min_length); }},
  {"max-length", Role::filter, "N", "redraw until its shortest path costs at most this", {},
   [](Sweep& sweep, Text text, Text what) {
     sweep.filter.max_length = parse_real(text, what, sweep.filter.min_length.value_or(0), Terrain::max_total); },
   [](const Sweep& sweep) { return number_text(sweep.filter.max_length); }},
  {"unique-path", Role::filter, "", "redraw until exactly one path is shortest", {},
   [](Sweep& sweep, Text, Text) { sweep.filter.unique_path = true; },
   [](const Sweep& sweep) { return flag_text(sweep.filter.unique_path); }},
  {"patience", Role::effort, "SECONDS",
   "give up on a hopeless filter after the draws that take about this long",
   number_text(Sweep{}.patience),
   [](Sweep& sweep, Text text, Text what) { sweep.patience = parse_real(text, what, 0, 1e6); }},
}; }
// clang-format on

}  // namespace

std::span<const SweepOption> sweep_options() {
  static const std::vector<SweepOption> table = option_table();
  return table;
}

OptionValues values_of(const Sweep& sweep) {
  OptionValues values;
  for (const SweepOption& option : sweep_options()) {
    if (option.role == Role::effort) continue;
    if (std::string text = option.write(sweep); !text.empty())
      values[option.name] = std::move(text);
  }
  return values;
}

Sweep parse_sweep(const OptionValues& values, Text prefix) {
  // A flat sweep stores no terrain.
  Sweep sweep;
  for (const SweepOption& option : sweep_options()) {
    if (values.contains(option.name)) {
      option.read(sweep, values.at(option.name), std::string(prefix) + option.name);
    } else if (option.default_value && option.role != Role::effort && option.name != "terrain") {
      throw InputError("its plan has no {}", option.name);
    }
  }
  return sweep;
}

Sweep requested_sweep(OptionValues values, const Catalogue<GeneratorKind>& generators,
                      Text prefix) {
  for (const SweepOption& option : sweep_options()) {
    if (option.default_value) values.emplace(option.name, *option.default_value);
  }
  Sweep sweep = parse_sweep(values, prefix);
  sweep.generators = labels_of(generators.choose_all(values.at("generator")));
  return sweep;
}

std::string to_string(const Filter& filter) {
  if (!filter.is_active()) return "";
  const Sweep sweep{.generators = {}, .sizes = {}, .filter = filter};
  std::vector<std::string> parts;
  for (const SweepOption& option : sweep_options()) {
    const std::string value = option.role == Role::filter ? option.write(sweep) : "";
    if (!value.empty())
      parts.push_back(option.name + (option.value_name.empty() ? "" : "=" + value));
  }
  return join(parts, " ");
}

Filter parse_filter(Text text) {
  Sweep sweep;
  for (const Text condition : words(text)) {
    const auto sides = split(condition, "=");
    const auto option = std::ranges::find(sweep_options(), sides.front(), &SweepOption::name);
    if (option == sweep_options().end() || option->role != Role::filter)
      throw InputError("unknown filter '{}'", excerpt(condition));
    option->read(sweep, sides.back(), option->name);
  }
  return sweep.filter;
}

}  // namespace mazemark
