#include "readings.hpp"

#include <algorithm>

#include "mazemark/regions.hpp"
#include "mazemark/text.hpp"
#include "symbols.hpp"

namespace mazemark::formats {
namespace {

/// Programs also store a maze as a list of its wall cells, or of its rooms and their four walls.
bool is_list_of_coordinates(const Table& table, const Symbols& symbols) {
  const auto is_whole = [](const Symbol& s) { return to_whole(s.text).has_value(); };
  const auto is_room = [](const Row& row) { return row.cells.find_first_not_of("01", 2) == npos; };
  const std::size_t width = table.rows[0].cells.size();
  return symbols.size() > 2 && table.rows.size() > 3 && std::ranges::all_of(symbols, is_whole) &&
         (width == 2 || (width == 6 && std::ranges::all_of(table.rows, is_room)));
}

std::vector<std::string> choices_of_walls(const Symbols& symbols) {
  constexpr std::size_t most_choices = 32;
  const bool has_blanks = std::ranges::count(symbols, ' ', &Symbol::code) > 0;
  std::vector<std::string> choices{""};
  for (const Symbol& symbol : symbols) {
    const bool is_drawn_line = has_blanks && (symbol.is_stroke() || symbol.code == '_');
    const int leaning = is_drawn_line ? 1 : to_real(symbol.text) ? 0 : symbol.leaning();
    if (leaning < 0 || (symbol.count == 1 && symbol.code != '#')) continue;
    if (choices.size() > most_choices) return {};
    // A usual wall is in every choice. Any other symbol may be wall or floor.
    for (std::size_t i = 0, count = choices.size(); i < count; ++i) {
      if (leaning == 0 || symbol.code == '*') choices.push_back(choices[i]);
      choices[i] += symbol.text;
    }
  }
  std::erase(choices, "");
  return choices;
}

bool gives_path(const Reading& read, const std::string& wall) {
  try {
    const Instance maze = read(wall);
    return maze.start != maze.goal && region_of(*maze.grid, maze.start).is_open(maze.goal);
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

InputError with_readings(const InputError& refusal, const Table& table, const Reading& read) {
  constexpr std::size_t most_cells_tried = 1U << 22U;
  constexpr std::size_t most_advised = 4;
  const Symbols symbols = survey(table);
  if (is_list_of_coordinates(table, symbols))
    return InputError(
        "it seems to be a list of coordinates; save the maze with a symbol for each cell");
  const auto is_cost = [](const Symbol& s) {
    return s.text != "0" && s.text != "1" && to_real(s.text);
  };
  if (std::ranges::count_if(symbols, is_cost) > 2) {
    return refusal.advising("if they are costs, give {}; if not, say which are walls with {}",
                            {{"costs", std::string(numbers_as_costs)}, {"wall"}});
  }

  std::vector<Remedy> remedies;
  if (table.rows.size() * table.rows[0].cells.size() <= most_cells_tried) {
    for (const std::string& wall : choices_of_walls(symbols)) {
      if (gives_path(read, wall)) remedies.push_back({"wall", wall});
    }
  }
  std::string advice =
      "it has a path with " + join(std::vector<std::string>(remedies.size(), "{}"), " or ");
  if (remedies.empty() || remedies.size() > most_advised) {
    advice = "say which are walls with {}";
    remedies = {{"wall"}};
  }
  // Any symbol that is left over becomes floor, which is wrong if it marks an end.
  const auto is_stray = [](const Symbol& s) { return s.could_be_mark() && mark_of(s.code) == 0; };
  const auto stray = std::ranges::find_if(symbols, is_stray);
  if (std::ranges::count_if(symbols, &Symbol::could_be_mark) == 1 && stray != symbols.end()) {
    const std::string place = fmt::format("{},{}", stray->first_place.row, stray->first_place.col);
    advice += "; if the single symbol marks an end, add {} or {}";
    remedies.insert(remedies.end(), {{"start", place}, {"goal", place}});
  } else if (stray != symbols.end()) {
    advice += "; name the symbols of any start and goal with {}";
    remedies.push_back({"marks"});
  }
  return refusal.advising(advice, remedies);
}

}  // namespace mazemark::formats
