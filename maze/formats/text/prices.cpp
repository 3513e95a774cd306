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
