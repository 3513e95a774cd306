#include "mazemark/filter.hpp"

#include "mazemark/errors.hpp"
#include "mazemark/optimal.hpp"
#include "mazemark/shortest.hpp"
#include "mazemark/text.hpp"

namespace mazemark {

bool Filter::passes(const Instance& instance) const {
  const auto cost = optimal_cost(instance);
  if (!cost) return false;
  const double length = cost->value();
  return length >= min_length.value_or(length) && length <= max_length.value_or(length) &&
         (!unique_path || has_one_shortest_path(instance));
}

std::string to_string(const Filter& filter) {
  std::vector<std::string> conditions;
  if (filter.solvable) conditions.emplace_back("solvable");
  if (filter.min_length) conditions.push_back(fmt::format("min-length={}", *filter.min_length));
  if (filter.max_length) conditions.push_back(fmt::format("max-length={}", *filter.max_length));
  if (filter.unique_path) conditions.emplace_back("unique-path");
  return join(conditions, " ");
}

Filter parse_filter(std::string_view text) {
  Filter filter;
  for (const std::string_view condition : words(text)) {
    const auto sides = split(condition, "=");
    const std::size_t kind = parse_name(sides.front(), "filter",
                                        {"solvable", "min-length", "max-length", "unique-path"});
    if (kind == 0 || kind == 3) {
      (kind == 0 ? filter.solvable : filter.unique_path) = true;
    } else {
      (kind == 1 ? filter.min_length : filter.max_length) =
          parse_real(sides.back(), sides.front(), 0, max_cells);
    }
  }
  return filter;
}

}  // namespace mazemark
