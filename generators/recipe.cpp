#include "mazemark/recipe.hpp"

#include <fmt/compile.h>
#include <xxhash.h>

#include "mazemark/rooms.hpp"
#include "steps/steps.hpp"

namespace mazemark {
namespace {

const std::vector<std::string>& rule_names() {
  static const std::vector<std::string> names{"corners", "random", "connected", "farthest"};
  return names;
}

void require_possible_size(const GeneratorKind& kind, Size size) {
  const int shorter = std::min(size.width, size.height);
  const std::uint64_t longer = std::max(size.width, size.height);
  if (kind.layout == Layout::lattice && shorter < 3) {
    throw InputError("{} needs a size of at least 3x3, not {}", kind.name, to_string(size));
  }
  const bool is_corridor = kind.perfect && shorter < 5;
  if (longer > kind.longest_side && !is_corridor) {
    throw InputError("size {} is past the limit of {} cells a side for {}", to_string(size),
                     kind.longest_side, kind.name);
  }
}

/// Density and endpoints are left out, so that sweeping them varies one and the same maze.
std::uint64_t stream_of(const Settings& settings) {
  const std::string key = fmt::format("{}/{}/{}", settings.generator.arguments.identity(),
                                      to_string(settings.size), settings.seed);
  return XXH3_64bits(key.data(), key.size());
}

std::uint64_t tagged_number(std::string_view part, char tag, std::string_view what) {
  if (!part.starts_with(tag)) throw InputError("its {} must start with '{}'", what, tag);
  return parse_whole(part.substr(1), what);
}

}  // namespace

const std::string& to_string(EndpointRule rule) {
  return rule_names()[static_cast<std::size_t>(rule)];
}

EndpointRule parse_endpoint_rule(std::string_view text) {
  return static_cast<EndpointRule>(parse_name(text, "endpoint rule", rule_names()));
}

std::string density_text(Density density) {
  return density ? fmt::format("{}", *density) : "native";
}

Density parse_density(std::string_view text) {
  if (lower_case(trim(text)) == "native") return std::nullopt;
  return parse_real(text, "density", 0, 1);
}

Recipe::Recipe(Settings settings)
    : settings_(std::move(settings)),
      generate_(settings_.generator.make()),
      stream_(stream_of(settings_)) {
  require_possible_size(settings_.generator.kind, settings_.size);
}

Instance Recipe::build(Draw draw) const {
  Random random(Random::scramble(Random::scramble(stream_ + draw.number) + draw.redraws));
  Grid grid = generate_(settings_.size, settings_.density, random);
  const bool is_right_size = grid.size() == settings_.size;
  if (is_right_size) {
    Instance instance =
        place_endpoints(std::move(grid), settings_.generator.kind, settings_.endpoints, random);
    if (instance.grid->is_open(instance.start) && instance.grid->is_open(instance.goal)) {
      return instance;
    }
  }
  throw WorkError("{}: the generator broke its contract: {}", to_string(id(draw)),
                  is_right_size ? "a room of its lattice is wall" : "the grid has another size");
}

MazeId Recipe::id(Draw draw) const {
  const auto& [generator, size, density, endpoints, seed] = settings_;
  return {generator.label(), size, density, endpoints, seed, draw};
}

std::pair<double, double> Recipe::density_range() const {
  const Size size = settings_.size;
  if (settings_.generator.kind.layout != Layout::lattice) return {0, 1};
  const auto cells = static_cast<double>(size.cells());
  // A density is rounded to whole walls.
  return {(static_cast<double>(border_cells(size)) + 0.499) / cells,
          1 - (static_cast<double>(2 * rooms_in(size).cells() - 1) - 0.499) / cells};
}

Density Recipe::effective_density() const {
  const auto& [generator, size, density, endpoints, seed] = settings_;
  if (!density) return generator.kind.native_density;
  if (generator.kind.layout != Layout::lattice) return density;
  return static_cast<double>(walls_at(*density, size)) / static_cast<double>(size.cells());
}

Settings settings_of(const MazeId& id, const Catalogue<GeneratorKind>& generators) {
  return {generators.choose(id.generator), id.size, id.density, id.endpoints, id.seed};
}

std::string to_string(const MazeId& id) {
  std::string text = fmt::format(FMT_COMPILE("{}/{}x{}/{}/{}/s{}/n{}"), id.generator, id.size.width,
                                 id.size.height, density_text(id.density), to_string(id.endpoints),
                                 id.seed, id.draw.number);
  if (id.draw.redraws > 0) text += "/r" + std::to_string(id.draw.redraws);
  return text;
}

MazeId parse_maze_id(std::string_view id) {
  try {
    const auto parts = split(trim(id), "/");
    if (parts.size() != 6 && parts.size() != 7) {
      throw InputError("an id looks like kruskal/31x31/native/corners/s1/n0");
    }
    return {std::string(parts[0]),
            parse_size(parts[1]),
            parse_density(parts[2]),
            parse_endpoint_rule(parts[3]),
            tagged_number(parts[4], 's', "seed"),
            {tagged_number(parts[5], 'n', "number"),
             parts.size() == 7 ? tagged_number(parts[6], 'r', "redraw count") : 0}};
  } catch (const InputError& error) {
    throw InputError("bad maze id '{}': {}", excerpt(id, 100), error.what());
  }
}

}  // namespace mazemark
