// Which symbols of a typed maze are walls. Every choice is weighed, by custom and by the maze that
// it makes, and one is taken only if it clearly outweighs the rest. `Symbol::leaning` has the
// weights of custom, on the same scale as those here.
#include "legend.hpp"
#include "mazemark/regions.hpp"
#include "mazemark/text.hpp"

namespace mazemark::formats {
namespace {

constexpr int clear_lead = 2;

// These speak for a choice.
constexpr int walled_round = 2;
constexpr int roomy_inside = 3;
constexpr int only_corridors = 3;
// These speak against it.
constexpr int no_path = 1;
constexpr int end_shut_in = 4;
constexpr int corners_blocked = 4;
constexpr int end_on_wall = 10;

/// No evidence can outweigh this much custom.
constexpr int beyond_doubt =
    walled_round + roomy_inside + only_corridors + end_on_wall + clear_lead;

struct Choice {
  Legend legend;
  int custom = 0;
  int shape = 0;
  int flaws = 0;
  /// This says why it makes no maze, if it makes none.
  std::string failure{};
  std::optional<Sketch> sketch{};
  /// Only a border that is mostly floor can be a wall for a rival.
  bool has_open_border = false;

  [[nodiscard]] int weight() const { return custom + shape - flaws; }
};

bool has_only_corridors(const Grid& grid) {
  for (int row = 1; row < grid.height(); ++row) {
    for (int col = 1; col < grid.width(); ++col) {
      if (grid.is_open({row, col}) && grid.is_open({row - 1, col}) &&
          grid.is_open({row, col - 1}) && grid.is_open({row - 1, col - 1})) {
        return false;
      }
    }
  }
  return true;
}

std::uint64_t border_length(const Grid& grid) { return 2ULL * (grid.width() + grid.height()) - 4; }

int shape_of(const Grid& grid, std::uint64_t doors) {
  const int side = std::min(grid.width(), grid.height());
  const std::uint64_t open = grid.open_count();
  const std::uint64_t inside = Size{grid.width() - 2, grid.height() - 2}.cells();
  if (side < 4 || 6 * doors > border_length(grid)) return 0;
  if (doors > 2 || 3 * open < inside || 4 * largest_region(grid).open_count() < 3 * open)
    return walled_round;
  return walled_round + roomy_inside + (side >= 7 && has_only_corridors(grid) ? only_corridors : 0);
}

void weigh_path(Choice& choice, const Instance& maze, bool is_closed, bool is_marked) {
  const Grid& grid = *maze.grid;
  const Grid region = region_of(grid, maze.start);
  if (maze.start != maze.goal && region.is_open(maze.goal)) return;
  const bool is_shut_in = region.open_count() <= 2 || region_of(grid, maze.goal).open_count() <= 2;
  // A door that leads nowhere was more likely an obstacle at the edge.
  if (is_shut_in && !is_closed) choice.shape = 0;
  // A default end may lie in a pocket by chance, unless the whole floor is in pieces.
  if (is_shut_in &&
      ((is_marked && !is_closed) || 2 * largest_region(grid).open_count() <= grid.open_count())) {
    choice.flaws += end_shut_in;
  } else if (!is_closed) {
    choice.flaws += no_path;  // A wall all round is plainly meant as one, with a path or without.
  }
}

void weigh(Choice& choice, const ReadOptions& options, const Sketcher& sketch_by, bool is_alone) {
  try {
    Sketch sketch = *(choice.sketch = sketch_by(choice.legend));
    const Grid& grid = sketch.grid;
    std::uint64_t doors = 0;
    for (const auto& gap : border_gaps(grid)) doors += gap.size();
    choice.shape = shape_of(grid, doors);
    choice.has_open_border = 6 * doors >= 5 * border_length(grid);
    // Those who write 1 for open mostly run from corner to corner.
    if (text_of(choice.legend.floor) == "0" && !options.start && !grid.is_open({0, 0}) &&
        !grid.is_open({grid.height() - 1, grid.width() - 1}) && doors > 2 &&
        5 * doors > static_cast<std::uint64_t>(grid.width() + grid.height())) {
      choice.flaws = corners_blocked;
    }
    const Instance maze = settle_endpoints(sketch, options);
    if (is_alone) weigh_path(choice, maze, doors == 0, sketch.start.has_value());
  } catch (const Doubt&) {
    return;  // Ends that are in doubt say nothing of the walls.
  } catch (const InputError& error) {
    choice.flaws = end_on_wall;
    choice.failure = error.what();
  }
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
  const bool has_blank = has_any(legend.floor, " ");
  const bool is_drawing = !has_any(legend.floor, "#") && has_any(legend.floor, " |");
  const std::size_t count = std::min(legend.floor.size(), most_symbols);
  std::vector<Choice> choices;
  for (unsigned bits = 0; bits < 1U << count; ++bits) {
    Choice choice{legend};
    auto& [walls, floor, starts, goals] = choice.legend;
    floor.clear();
    for (std::size_t i = 0; i < legend.floor.size(); ++i) {
      const Symbol& symbol = legend.floor[i];
      const bool is_wall = i < count ? (bits >> i & 1U) != 0 : symbol.code == '#';
      const bool is_drawn_line = is_drawing && has_any({symbol}, "-_");
      (is_wall ? walls : floor).push_back(symbol);
      if (is_wall) choice.custom += is_drawn_line ? -symbol.leaning() : symbol.leaning();
    }
    if (walls.empty() || floor.empty()) continue;
    floor.insert(floor.end(), strays.begin(), strays.end());
    choices.push_back(choice);
  }
  std::ranges::stable_sort(choices, std::greater{}, &Choice::custom);
  // Between two usual floors, custom says little, unless one is a blank.
  if (choices.size() == 2 && choices[0].custom < 0 && !has_blank)
    choices[1].custom = std::max(choices[1].custom, choices[0].custom - 1);
  return choices;
}

/// A rival's flaws may confirm a choice that custom or shape is for, but never make one.
bool outweighs(const Choice& best, const Choice& rival) {
  return best.weight() >= rival.weight() + clear_lead &&
         (best.custom > rival.custom || best.custom + best.shape > rival.custom + rival.shape);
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
  const auto is_cost = [](const Symbol& s) { return s.text != "0" && to_real(s.text); };
  const auto costs = std::ranges::count_if(legend.floor, is_cost);
  Doubt doubt(
      InputError("{}. {}", cause, census_of(legend.floor))
          .advising("{} names the walls, and {} the start and the goal", {{"wall"}, {"marks"}}));
  // A separator among the symbols shows that the cells were not found, whatever the walls are.
  if (costs > (has_any(ground, "#") ? 2 : 3) || has_any(legend.floor, ",;\t")) choices = {};
  for (const Choice& choice : choices) {
    if (choice.weight() + far_behind <= choices[0].weight()) break;
    std::ranges::move(readings_of(choice.legend, strays), std::back_inserter(doubt.readings));
  }
  if (costs > 2 || std::ranges::count_if(ground, is_cost) > 1)
    doubt.readings.insert(has_any(ground, "0") ? doubt.readings.end() : doubt.readings.begin(),
                          as_costs);
  return doubt;
}

}  // namespace

Sketch with_likeliest_walls(Legend legend, const ReadOptions& options, const Sketcher& sketcher,
                            bool is_alone) {
  const Symbols items = take_settled(legend);
  const Sketcher sketch_by = [&](Legend tried) {
    tried.floor.insert(tried.floor.end(), items.begin(), items.end());
    return sketcher(tried);
  };
  const Symbols& open = legend.floor;
  const auto is_unusual = [](const Symbol& s) {
    return !is_wall_symbol(s.text) && !is_floor_symbol(s.text);
  };
  // A third symbol could be a second wall, an item, a cost or a typed solution.
  auto odd = std::ranges::find_if(open, [&](const Symbol& s) {
    return is_unusual(s) && (s.count == 1 || (open.size() == 1 && legend.walls.empty()));
  });
  if (odd == open.end() && open.size() > (legend.walls.empty() ? 2U : 1U))
    odd = std::ranges::min_element(open, {},
                                   [](auto s) { return std::pair(s.is_classic(), s.count); });
  if (odd == open.end() && open.size() < 2) {
    if (legend.walls.empty() && !open.empty() && is_wall_symbol(open[0].text))
      std::swap(legend.walls, legend.floor);
    return sketch_by(legend);
  }

  std::vector<Choice> choices = choices_for(legend);
  const int lead = odd == open.end() ? choices[0].custom - choices[1].custom : 0;
  if (lead >= beyond_doubt) return sketch_by(choices[0].legend);
  constexpr std::size_t most_weighed = 8;
  if (choices.size() > most_weighed) choices.resize(most_weighed);
  for (Choice& choice : choices) {
    weigh(choice, options, sketch_by, is_alone);
    // Most files are what they seem, so a rival that cannot catch up is not built.
    const Choice& usual = choices[0];
    if (lead - usual.flaws >= clear_lead && usual.sketch && !usual.has_open_border)
      return *usual.sketch;
  }
  const std::string failure = choices.empty() ? "" : choices[0].failure;
  std::ranges::stable_sort(choices, std::greater{}, &Choice::weight);
  if (odd != open.end()) {
    const auto cause = error_at(odd->first_line, "unknown character '{}'", excerpt(odd->text));
    throw doubt_over(legend, cause.what(), choices);
  }
  if (!outweighs(choices[0], choices[1])) {
    const std::string either = fmt::format("either of '{}' and '{}' could be the wall",
                                           excerpt(open[0].text), excerpt(open[1].text));
    throw doubt_over(legend, failure.empty() ? either : failure, choices);
  }
  return sketch_by(choices[0].legend);
}

}  // namespace mazemark::formats
