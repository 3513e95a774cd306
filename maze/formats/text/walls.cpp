// Which symbols of a typed maze are walls. Every choice is weighed, by custom and by the maze that
// it makes, and one is taken only if it clearly outweighs the rest.
#include <utility>

#include "evidence.hpp"
#include "legend.hpp"
#include "mazemark/text.hpp"

namespace mazemark::formats {
namespace {

/// No evidence can outweigh this much custom.
constexpr int beyond_doubt = only_corridors + end_on_wall + clear_lead;

struct Choice : Evidence {
  Legend legend;
};

/// Those who write 1 for open mostly run from corner to corner.
bool blocks_corners(const Choice& choice, const Grid& grid, const ReadOptions& options) {
  return text_of(choice.legend.floor) == "0" && !options.start && !grid.is_open({0, 0}) &&
         !grid.is_open({grid.height() - 1, grid.width() - 1}) &&
         std::cmp_greater(choice.doors, std::max(2, (grid.width() + grid.height()) / 5));
}

bool is_cost(const Symbol& symbol) {
  return symbol.text != "0" && symbol.text != "inf" && to_real(symbol.text);
}

/// No custom makes a wall of either of two costs. Beside 0 or `inf`, a lone cost is a mark only if
/// the marks are the usual 2 and 3, or if that makes a walled maze.
bool could_be_costs(const Legend& legend, bool is_walled) {
  const Symbols& ground = legend.floor;
  const std::string marks = text_of(legend.starts) + text_of(legend.goals);
  const bool has_lone_cost =
      std::ranges::any_of(legend.starts, is_cost) || std::ranges::any_of(legend.goals, is_cost);
  if (std::ranges::all_of(ground, is_cost)) return ground.size() > 1 || has_lone_cost;
  return has_lone_cost && marks != "23" && !is_walled && is_cost(ground[0]) &&
         to_real(ground[1].text);
}

/// Takes the symbols whose roles go without saying: a drawing's strokes and a game's items.
Symbols take_settled(Legend& legend) {
  Symbols& floor = legend.floor;
  if (has_any(floor, " .") && std::ranges::count_if(floor, &Symbol::is_stroke) > 1)
    legend.walls = take_if(floor, &Symbol::is_stroke);
  Symbols ground = floor;
  Symbols items = take_if(ground, [](const Symbol& s) { return s.code >= 'A' && s.code <= 'Z'; });
  if (text_of(legend.starts) + text_of(legend.goals) != "PE" ||
      (text_of(ground) != "10" && text_of(ground) != "01")) {
    return {};
  }
  floor = ground;
  return items;
}

/// Beside two other symbols, one that occurs once is more likely a mark or a slip than ground.
Symbols take_strays(Symbols& symbols) {
  if (symbols.size() <= 2) return {};
  return take_if(symbols, [](const Symbol& s) { return s.count == 1 && !has_any({s}, "#. 01|"); });
}

/// Lists the ways to part the commonest symbols into wall and floor, the most usual first.
std::vector<Choice> choices_for(Legend legend) {
  constexpr std::size_t most_symbols = 5;
  const Symbols strays = take_strays(legend.floor);
  const bool is_drawing = !has_any(legend.floor, "#") && has_any(legend.floor, " |");
  const std::size_t count = std::min(legend.floor.size(), most_symbols);
  std::vector<Choice> choices;
  for (unsigned bits = 0; bits < 1U << count; ++bits) {
    Choice choice{{}, legend};
    auto& [walls, floor, starts, goals] = choice.legend;
    floor.clear();
    for (std::size_t i = 0; i < legend.floor.size(); ++i) {
      const Symbol& symbol = legend.floor[i];
      const bool is_wall = i < count ? (bits >> i & 1U) != 0 : symbol.code == '#';
      const bool is_drawn_line = is_drawing && has_any({symbol}, "-_");
      (is_wall ? walls : floor).push_back(symbol);
      if (is_wall) choice.custom += is_drawn_line ? -symbol.leaning() : symbol.leaning();
    }
    if (walls.empty() || (floor.empty() && count > 1)) continue;
    floor.insert(floor.end(), strays.begin(), strays.end());
    choices.push_back(choice);
  }
  std::ranges::stable_sort(choices, std::greater{}, &Choice::custom);
  // Between two usual floors, custom says little, unless one is a blank.
  if (choices.size() == 2 && choices[0].custom < 0 && !has_any(legend.floor, " "))
    choices[1].custom = std::max(choices[1].custom, choices[0].custom - 1);
  return choices;
}

/// A symbol that is left over becomes floor, so one that could mark a missing end is tried as that.
std::vector<Reading> readings_of(const Legend& legend, const Symbols& strays) {
  const bool has_long_number = std::ranges::any_of(
      legend.walls, [](const Symbol& s) { return s.text.size() > 1 && to_real(s.text); });
  const Remedy wall{"wall", text_of(legend.walls, has_long_number ? "," : "")};
  if (strays.size() == 2 && legend.starts.empty() && legend.goals.empty())
    return {{wall, {"marks", text_of(strays)}}};
  std::vector<Reading> readings;
  for (const auto& [end, marks] : {std::pair{"start", &legend.starts}, {"goal", &legend.goals}}) {
    for (const Symbol& stray : strays) {
      if (marks->empty()) readings.push_back({wall, {end, setting_of(stray.first_place)}});
    }
  }
  return readings.empty() ? std::vector<Reading>{{wall}} : readings;
}

Doubt doubt_over(const Legend& legend, const std::string& cause, std::span<const Choice> choices) {
  const int far_behind = choices.size() > 2 ? 2 * clear_lead : end_on_wall;
  Symbols ground = legend.floor;
  const Symbols strays = take_strays(ground);
  const auto costs = std::ranges::count_if(legend.floor, is_cost);
  Doubt doubt(InputError("{}. {}", cause, census_of(legend.floor))
                  .advising("{} names the walls, {} the start and the goal, and {} any terrain",
                            {{"wall"}, {"marks"}, {"costs"}}));
  const bool is_walled = !choices.empty() && choices[0].shape > 0 && has_any(ground, "0");
  // A separator among the symbols shows that the cells were not found, whatever the walls are.
  if (costs > (has_any(ground, "#") ? 2 : 3) || has_any(legend.floor, ",;\t")) choices = {};
  for (const Choice& choice : choices) {
    if (choice.weight() + far_behind <= choices[0].weight()) break;
    if (!choice.is_nearly_all_wall)
      std::ranges::move(readings_of(choice.legend, strays), std::back_inserter(doubt.readings));
  }
  const bool looks_like_costs = could_be_costs(legend, is_walled);
  if (looks_like_costs || costs > 2 || (costs > 1 && !is_walled) || text_of(ground) == "1") {
    const bool is_likeliest = looks_like_costs || !has_any(ground, "0");
    doubt.readings.insert(is_likeliest ? doubt.readings.begin() : doubt.readings.end(), as_costs);
  }
  return doubt;
}

/// Says why the likeliest of two choices, or the only one, cannot be trusted, or else nothing.
std::string objection_to(const Legend& legend, std::span<const Choice> choices) {
  const Choice& best = choices[0];
  if (could_be_costs(legend, best.shape > 0)) return "its numbers could be costs";
  // A lone 1 or star is as often the floor of an empty field.
  if (choices.size() == 1) {
    const bool is_wall = best.doors == 0 && !best.is_nearly_all_wall;
    return is_wall ? "" : fmt::format("'{}' could be wall or floor", text_of(legend.floor));
  }
  const Choice& rival = choices[1];
  const bool has_custom = best.custom > rival.custom + clear_lead;
  if (!best.absurdity.empty() && (!has_custom || best.is_nearly_all_wall))
    return fmt::format("with '{}' as the wall, {}", excerpt(text_of(best.legend.walls)),
                       best.absurdity);
  const bool has_reason =
      best.custom > rival.custom + 1 || best.doors == 0 || best.shape == only_corridors;
  if (has_reason && best.outweighs(rival)) return "";
  return fmt::format("either of '{}' and '{}' could be the wall", excerpt(legend.floor[0].text),
                     excerpt(legend.floor[1].text));
}

/// A third symbol could be a second wall, an item, a cost or a typed solution.
const Symbol* odd_one_in(const Legend& legend) {
  const Symbols& open = legend.floor;
  for (const Symbol& s : open) {
    const bool is_usual = is_wall_symbol(s.text) || is_floor_symbol(s.text);
    if (!is_usual && (s.count == 1 || (open.size() == 1 && legend.walls.empty()))) return &s;
  }
  if (open.size() <= (legend.walls.empty() ? 2U : 1U)) return nullptr;
  return &*std::ranges::min_element(open, {},
                                    [](auto s) { return std::pair(s.is_classic(), s.count); });
}

}  // namespace

Sketch with_likeliest_walls(Legend legend, const ReadOptions& options, const Sketcher& sketcher) {
  const Symbols items = take_settled(legend);
  const Sketcher sketch_by = [&](Legend tried) {
    tried.floor.insert(tried.floor.end(), items.begin(), items.end());
    return sketcher(tried);
  };
  const Symbol* const odd = odd_one_in(legend);
  const bool is_alone = legend.walls.empty() && legend.floor.size() == 1;
  if (odd == nullptr && legend.floor.size() < 2 && !(is_alone && has_any(legend.floor, "1*"))) {
    if (is_alone && is_wall_symbol(legend.floor[0].text)) std::swap(legend.walls, legend.floor);
    return sketch_by(legend);
  }

  std::vector<Choice> choices = choices_for(legend);
  const bool is_plain = odd == nullptr && !could_be_costs(legend, false);
  const int lead = is_plain ? choices[0].custom - choices.back().custom : 0;
  if (lead >= beyond_doubt) return sketch_by(choices[0].legend);
  constexpr std::size_t most_weighed = 8;
  if (choices.size() > most_weighed) choices.resize(most_weighed);
  for (Choice& choice : choices) {
    const auto sketch = choice.weigh([&] { return sketch_by(choice.legend); }, options);
    if (sketch && blocks_corners(choice, sketch->grid, options))
      choice.flaws = std::min(choice.flaws + absurd, end_on_wall);
    // Most files are what they seem, so a rival that cannot catch up is not built.
    if (&choice == choices.data() && sketch && lead - choice.flaws >= clear_lead &&
        choice.absurdity.empty() && !choice.has_open_border)
      return *sketch;
  }
  const Choice usual = choices.empty() ? Choice{} : choices[0];
  std::ranges::stable_sort(choices, std::greater{}, &Choice::weight);
  const std::string objection =
      odd == nullptr
          ? objection_to(legend, choices)
          : error_at(odd->first_line, "unknown character '{}'", excerpt(odd->text)).what();
  if (objection.empty()) return sketch_by(choices[0].legend);
  const bool has_failed = odd == nullptr && usual.flaws == end_on_wall && lead > 0;
  throw doubt_over(legend, has_failed ? usual.absurdity : objection, choices);
}

}  // namespace mazemark::formats
