#include "cost_legend.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <filesystem>

#include "mazemark/terrain.hpp"
#include "mazemark/text.hpp"
#include "text/alphabet.hpp"
#include "text/heading.hpp"

namespace mazemark::formats {
namespace {

void add_cost(CostLegend& legend, std::string_view symbol, std::string_view number) {
  const auto cost = cost_in(number);
  if (!cost || std::isnan(*cost))
    throw InputError("the cost of '{}' must be a number, not '{}'", excerpt(symbol),
                     excerpt(number));
  if (!legend.emplace(symbol, cost_or_wall(*cost)).second)
    throw InputError("'{}' has two costs", excerpt(symbol));
}

/// Any character can be a symbol, even a separator, as its place tells it from one.
std::optional<CostLegend> parse_legend(std::string_view text) {
  CostLegend legend;
  while (!text.empty()) {
    if (text.starts_with(' ') && (!text.starts_with(" =") || text.starts_with(" =="))) {
      text.remove_prefix(1);
      continue;
    }
    // A level of tiles has numbers for symbols.
    const std::string_view number_in_front = text.substr(0, text.find_first_not_of("0123456789"));
    const std::string_view symbol =
        number_in_front.empty() ? first_character(text) : number_in_front;
    text.remove_prefix(symbol.size());
    if (text.starts_with("\uFE0F")) text.remove_prefix(first_character(text).size());
    text = text.substr(std::min(text.find_first_not_of(' '), text.size()));
    if (!text.starts_with('=')) return std::nullopt;
    text = trim(text.substr(1));
    const std::string_view number = text.substr(0, text.find_first_of(",; "));
    add_cost(legend, symbol, number);
    text.remove_prefix(std::min(number.size() + 1, text.size()));
  }
  return legend;
}

/// Warthog's weight file has a symbol and a number on each line.
CostLegend read_weights(std::string_view bytes) {
  constexpr std::string_view separators = " \t,;=:|\"";
  CostLegend legend;
  for (const auto& [number, line] : lines_of(bytes)) {
    if (is_blank(line)) continue;
    const std::string_view text = trim(line, " \t\"");
    const std::string_view symbol = first_character(text);
    const std::string_view rest = text.substr(symbol.size());
    const std::string_view value = trim(rest, separators);
    if (is_caption(text) && !cost_in(value) &&
        (legend.empty() || text.starts_with('#') || text.starts_with('`')))
      continue;
    if (rest.find_first_of(separators) != 0 || !cost_in(value))
      fail(number, "expected one symbol and its cost, as in 'T 1.5', not '{}'", excerpt(text));
    add_cost(legend, symbol, value);
  }
  if (legend.empty()) throw InputError("it has no line with a symbol and its cost");
  return legend;
}

CostLegend legend_from(std::string_view text) {
  if (auto legend = parse_legend(text); legend && !legend->empty()) return *legend;
  const std::string path(text);
  if (std::error_code no_name; !std::filesystem::exists(path, no_name)) {
    throw InputError(
        "there is no file '{}', nor is that '{}' or a legend such as T=1.5,S=2, with one "
        "character or a whole number before each '='",
        excerpt(text), numbers_as_costs);
  }
  const std::string bytes = read_file(path);
  try {
    return read_weights(bytes);
  } catch (const InputError& error) {
    throw error.in(path);
  }
}

}  // namespace

std::string settled_costs(std::string_view text) {
  if (lower_case(trim(text)) == numbers_as_costs) return std::string(numbers_as_costs);
  std::vector<std::string> items;
  for (const auto& [symbol, cost] : legend_from(text))
    items.push_back(fmt::format("{}={}", symbol, cost == Terrain::wall ? 0 : cost));
  return join(items, ",");
}

CostLegend legend_in(const ReadOptions& options) {
  const bool has_legend = !options.costs.empty() && options.costs != numbers_as_costs;
  return has_legend ? legend_from(options.costs) : CostLegend();
}

std::optional<double> cost_in(std::string_view field) {
  if (field.size() > 1 && field[0] == '+') field.remove_prefix(1);
  double number = 0;
  const char* const last = field.data() + field.size();
  const auto [end, error] = std::from_chars(field.data(), last, number);
  if (error != std::errc()) return std::nullopt;
  if (end == last) return number;
  if (*end != ',') return std::nullopt;
  std::string with_point(field);
  with_point[end - field.data()] = '.';
  return to_real(with_point);
}

double cost_or_wall(double number) { return number <= 0 ? Terrain::wall : number; }

void lay_costs(Grid& grid, std::span<const Row> rows, const std::array<double, 256>& costs) {
  grid.lay_terrain([&](int row, std::span<double> out) {
    std::ranges::transform(rows[row].cells, out.begin(),
                           [&](unsigned char code) { return costs[code]; });
  });
}

}  // namespace mazemark::formats
