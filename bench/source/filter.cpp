#include "mazemark/filter.hpp"

#include "mazemark/optimal.hpp"
#include "mazemark/shortest.hpp"

namespace mazemark {

bool Filter::passes(const Instance& instance) const {
  const auto cost = optimal_cost(instance);
  if (!cost) return false;
  const double length = cost->value();
  return length >= min_length.value_or(length) && length <= max_length.value_or(length) &&
         (!unique_path || has_one_shortest_path(instance));
}

}  // namespace mazemark
