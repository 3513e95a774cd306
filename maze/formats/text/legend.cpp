#include "legend.hpp"

#include "captions.hpp"
#include "mazemark/text.hpp"
#include "prices.hpp"

namespace mazemark::formats {
namespace {

Symbols take_given(std::string_view given, Symbols& symbols, Alphabet& alphabet) {
  // The number -1 is one symbol, and says nothing of 1. Commas may part several numbers.
  const auto numbers = split(given, ",");
  const bool are_symbols = std::ranges::all_of(
      numbers, [&](auto text) { return std::ranges::count(symbols, text, &Symbol::text) > 0; });
  const std::string codes = are_symbols ? "" : alphabet.codes_of(given);
  return take_if(symbols, [&](const Symbol& s) {
    return are_symbols ? std::ranges::count(numbers, s.text) > 0 : codes.find(s.code) != npos;
  });
}

/// Gives the legend as the options state it, and says whether they settle the walls.
bool take_options(const ReadOptions& options, Legend& legend, Alphabet& alphabet) {
  if (const auto marks = characters_of(options.marks); !marks.empty()) {
    legend.starts = take_given(marks[0], legend.floor, alphabet);
    legend.goals = take_given(marks[1], legend.floor, alphabet);
    if (legend.starts.empty() && legend.goals.empty())
      throw InputError("it has neither of the marks '{}'", excerpt(options.marks));
  }
  if (options.wall.empty()) return false;
  const std::string census = census_of(legend.floor);
  legend.walls = take_given(options.wall, legend.floor, alphabet);
  if (!legend.walls.empty()) return true;
  if (options.wall != "0" && options.wall != "1")
    throw InputError("it has no wall '{}'. {}", excerpt(options.wall), census);
  // A digit that is given for a folder's matrices leaves its drawings alone.
  return has_any(legend.floor, "01");
}

Sketch sketch_by(const Legend& legend, std::vector<Row> rows) {
  std::array<char, 256> spelling{};
  spelling.fill('.');
  for (const auto& [symbols, letter] :
       {std::pair{&legend.walls, '#'}, {&legend.starts, 'S'}, {&legend.goals, 'G'}}) {
    for (const Symbol& symbol : *symbols)
      spelling[static_cast<unsigned char>(symbol.code)] = letter;
  }
  for (Row& row : rows) {
    for (char& code : row.cells) code = spelling[static_cast<unsigned char>(code)];
  }
  return sketch_of(rows);
}

std::string note_on(const Legend& legend, const Prices& prices) {
  std::vector<std::string> parts;
  for (const auto& [symbols, role] : {std::pair{&legend.walls, "wall"},
                                      {&legend.floor, "floor"},
                                      {&legend.starts, "start"},
                                      {&legend.goals, "goal"}}) {
    if (!symbols->empty())
      parts.push_back(fmt::format("'{}' {} {}", excerpt(text_of(*symbols, "' and '")),
                                  symbols->size() > 1 ? "are" : "is", role));
  }
  std::ranges::move(prices.notes(), std::back_inserter(parts));
  return join(parts, ", ");
}

}  // namespace

Sketch read_table(Table table, const ReadOptions& options, const Body& around) {
  require_even_rows(table.rows);
  checked_size(table.rows[0].cells.size(), table.rows.size());
  const bool is_pacman = options.marks.empty() && options.costs.empty() &&
                         options.wall.find('.') == npos && translate_pacman(table.rows);
  ReadOptions settled = options;
  // Dots that fill the maze would otherwise pass for ground.
  if (is_pacman) settled.marks = "PG";

  Symbols symbols = survey(table);
  const std::string named_wall = wall_named_in(around.titles);
  for (Symbol& symbol : symbols) symbol.is_named_wall = symbol.text == named_wall;
  const Prices prices(options, symbols);
  Legend legend{.floor = symbols};
  const bool are_walls_given = take_options(settled, legend, table.alphabet);
  if (!prices.empty()) prices.take_priced(legend, are_walls_given);
  if (settled.marks.empty()) find_marks(legend, options);

  const Sketcher sketcher = [&](const Legend& tried) {
    Sketch sketch = sketch_by(tried, table.rows);
    if (!prices.empty()) prices.lay_on(sketch.grid, table.rows);
    sketch.notes.push_back(is_pacman
                               ? "it is a Pacman layout, so 'P' is the start and the dots are goals"
                               : note_on(tried, prices));
    apply_statements(around, options, sketch);
    return sketch;
  };
  if (are_walls_given) return sketcher(legend);
  if (prices.empty()) return with_likeliest_walls(legend, options, sketcher);
  prices.take_plain_wall(legend);
  return sketcher(legend);
}

}  // namespace mazemark::formats
