// Which symbols of a typed maze mark its start and its goal.
#include <cctype>

#include "legend.hpp"

namespace mazemark::formats {
namespace {

bool are_alike(const Symbol& a, const Symbol& b) {
  return std::toupper(a.code) == std::toupper(b.code);
}

/// Whether custom makes this mark the start, and the other the goal.
bool starts_before(const Symbol& mark, const Symbol& other) {
  if (std::isdigit(static_cast<unsigned char>(other.code)) != 0) return mark.text < other.text;
  constexpr std::array movers{"o", "O", "@", "M", "R", "+", "🟩", "🟢", "🐭", "🐁"};
  return std::ranges::count(movers, mark.text) > 0;
}

/// Exactly as many single symbols as there are marks missing must be those marks.
void take_single_marks(Legend& legend) {
  auto& [walls, floor, starts, goals] = legend;
  const auto classic = std::ranges::count_if(floor, &Symbol::is_classic) + std::ssize(walls);
  const auto is_sign = [](const Symbol& s) {
    return s.count == 1 && (s.code == '+' || s.code == '-');
  };
  const bool has_both_signs = std::ranges::count_if(floor, is_sign) == 2;
  const auto is_candidate = [&](const Symbol& s) {
    // The one wall of an open field is no mark.
    const bool is_terrain = s.is_classic() ? s.code != '*' || classic < 3
                                           : legend.floor.size() + legend.walls.size() < 3 &&
                                                 is_wall_symbol(s.text) && legend.starts.empty();
    return (s.could_be_mark() && !is_terrain) || (has_both_signs && is_sign(s));
  };
  const std::ptrdiff_t missing = (starts.empty() ? 1 : 0) + (goals.empty() ? 1 : 0);
  Symbols rest = floor;
  Symbols singles = take_if(rest, is_candidate);
  if (missing == 0 || std::ssize(singles) != missing) return;
  floor = rest;
  if (missing == 2 && starts_before(singles[1], singles[0])) std::swap(singles[0], singles[1]);
  if (starts.empty()) starts = {singles.front()};
  if (goals.empty()) goals = {singles.back()};
}

}  // namespace

void find_marks(Legend& legend, const ReadOptions& options) {
  auto& [walls, floor, starts, goals] = legend;
  // A letter that fills much of the maze, as T does a forest, is no mark.
  Symbols all = floor;
  all.insert(all.end(), walls.begin(), walls.end());
  std::ranges::sort(all, std::greater{}, &Symbol::count);
  const auto is_letter_for = [&all](char role) {
    return [&all, role](const Symbol& s) {
      const bool is_bulk = s.count > 4 && all.size() > 1 && s.count >= all[1].count;
      return mark_of(s.code) == role && !is_bulk && (s.count == 1 || std::toupper(s.code) != 'F');
    };
  };
  starts = take_if(floor, is_letter_for('S'));
  goals = take_if(floor, is_letter_for('G'));
  // Of two letters for one end, the earlier is the start, as in B and E for begin and end.
  Symbols letters = starts.empty() ? goals : goals.empty() ? starts : Symbols{};
  if (letters.size() == 2 && letters[0].count == 1 && !are_alike(letters[0], letters[1])) {
    std::ranges::sort(letters, {}, &Symbol::code);
    starts = {letters[0]};
    goals = {letters[1]};
  }
  take_single_marks(legend);

  const auto is_unlike = [&](const Symbol& s) { return !are_alike(s, legend.goals[0]); };
  const auto other = std::ranges::find_if(goals, is_unlike);
  if (other == goals.end() || options.goal) return;
  throw Doubt(error_at(other->first_line, "both '{}' and '{}' could mark the goal", goals[0].text,
                       other->text)
                  .advising("name the symbols of the start and the goal with {}", {{"marks"}}));
}

bool translate_pacman(std::vector<Row>& rows) {
  const auto any_has = [&](std::string_view symbols) {
    return std::ranges::any_of(
        rows, [&](const Row& row) { return row.cells.find_first_of(symbols) != npos; });
  };
  if (!any_has("Pp") || !any_has(".")) return false;
  if (!any_has("%") && (!any_has(" ") || any_has("GETBgetb"))) return false;
  for (Row& row : rows) {
    for (char& symbol : row.cells) {
      if (symbol == 'o' || symbol == 'G') symbol = ' ';
      if (symbol == '.') symbol = 'G';
      if (symbol == 'p') symbol = 'P';
    }
  }
  return true;
}

}  // namespace mazemark::formats
