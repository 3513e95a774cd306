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

}  // namespace mazemark
