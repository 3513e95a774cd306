#include "prices.hpp"

#include <algorithm>

#include "mazemark/terrain.hpp"
#include "mazemark/text.hpp"
#include "readers.hpp"

namespace mazemark::formats {

Prices::Prices(const ReadOptions& options, const Symbols& symbols)
    : options_(options), symbols_(symbols), costs_(legend_in(options)) {
  // A letter with no cost of its own has that of its other case, unless it marks an end.
  for (const Symbol& symbol : symbols) {
    const auto is_alike = [&](const auto& entry) {
      return lower_case(entry.first) == lower_case(symbol.text);
    };
    const bool is_single_mark = symbol.count == 1 && mark_of(symbol.code) != 0;
    const auto other = std::ranges::find_if(costs_, is_alike);
    if (other != costs_.end() && !is_single_mark) costs_.emplace(symbol.text, other->second);
  }
}

bool Prices::is_wall(const Symbol& symbol) const {
  return has(symbol) && costs_.at(symbol.text) == Terrain::wall;
}

void Prices::take_priced(Legend& legend, bool are_walls_given) const {
  // A map's legend prices S and G. In a typed maze, a single one of them is still a mark.
  const auto priced = take_if(legend.floor, [&](const Symbol& s) {
    const bool is_mark = s.count == 1 && options_.marks.empty() && (s.text == "S" || s.text == "G");
    return has(s) && !is_mark;
  });
  std::ranges::copy_if(priced, std::back_inserter(legend.walls),
                       [&](const Symbol& s) { return is_wall(s); });
  for (const Symbol& symbol : legend.floor) {
    if (symbol.count > 1 && mark_of(symbol.code) != 0 && symbol.text != "G" && !are_walls_given)
      throw missing(symbol);
  }
}

void Prices::take_plain_wall(Legend& legend) const {
  Symbols others = take_if(legend.floor, [](const Symbol& s) { return !is_floor_symbol(s.text); });
  std::ranges::stable_partition(others, &Symbol::is_classic);
  for (const Symbol& symbol : others) {
    if (!is_plain_wall(symbol.text) || &symbol != others.data()) throw missing(symbol);
    legend.walls.push_back(symbol);
  }
}

void Prices::lay_on(Grid& grid, std::span<const Row> rows) const {
  std::array<double, 256> by_code{};
  by_code.fill(1);
  for (const Symbol& symbol : symbols_) {
    if (has(symbol)) by_code[static_cast<unsigned char>(symbol.code)] = costs_.at(symbol.text);
  }
  lay_costs(grid, rows, by_code);
}

std::vector<std::string> Prices::notes() const {
  std::vector<std::string> notes;
  for (const Symbol& symbol : symbols_) {
    if (has(symbol) && !is_wall(symbol))
      notes.push_back(fmt::format("'{}' costs {}", excerpt(symbol.text), costs_.at(symbol.text)));
  }
  return notes;
}

InputError Prices::missing(const Symbol& symbol) const {
  return error_at(symbol.first_line, "'{}' has no cost", excerpt(symbol.text))
      .advising("give it one, or 0 for a wall, as with {}",
                {{"costs", fmt::format("{},{}=2", options_.costs, symbol.text)}});
}

}  // namespace mazemark::formats
