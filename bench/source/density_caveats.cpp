#include "density_caveats.hpp"

namespace mazemark {

void DensityCaveats::add(const Recipe& recipe) {
  const auto& [generator, size, density, endpoints, seed, terrain] = recipe.settings();
  const std::string name =
      fmt::format("{} {} at {}", generator.label(), to_string(size), density_text(density));
  const auto [lowest, highest] = recipe.density_range();
  if (density && *density > highest) {
    too_high_.push_back(fmt::format("{} (it stays {:.3f})", name, highest));
  } else if (density && *density <= lowest && lowest > 0) {
    too_low_.push_back(fmt::format("{} (it stays {:.3f})", name, lowest));
  } else {
    const std::string walls =
        fmt::format("{}/{}/{}", generator.arguments.identity(), to_string(size),
                    density_text(recipe.effective_density()));
    if (const auto [first, is_new] = names_.emplace(walls, name); !is_new)
      twins_.push_back(fmt::format("{} repeats {}", name, first->second));
  }
}

std::vector<std::string> DensityCaveats::sentences() const {
  constexpr std::size_t most_named = 12;
  std::vector<std::string> sentences;
  const auto say = [&](std::string_view cause, std::vector<std::string> settings) {
    if (const std::size_t count = settings.size(); count > most_named) {
      settings.resize(most_named);
      settings.push_back(fmt::format("and {} more", count - most_named));
    }
    if (!settings.empty())
      sentences.push_back(fmt::format("{}:\n  {}", cause, join(settings, "\n  ")));
  };
  say("a density above a perfect maze's adds no walls; ask for less, or for native", too_high_);
  say("a density that the border alone reaches gives an empty room; ask for more", too_low_);
  say("some settings give the same mazes; leave one of each pair out", twins_);
  return sentences;
}

}  // namespace mazemark
