// Draws the queries of a Moving AI scenario (Sturtevant, 2012).
#pragma once

#include <stop_token>

#include "mazemark/cost.hpp"
#include "mazemark/instance.hpp"

namespace mazemark {

struct DrawnQuery {
  Instance instance;
  Cost cost;
};

/// Gives ten random queries for each bucket of four units of cost, under eight moves, from bucket 0
/// until one cannot be filled. The grid must be flat. No start is used twice, nor any goal.
std::vector<DrawnQuery> draw_scenario(const std::shared_ptr<const Grid>& grid, std::uint64_t seed,
                                      const std::stop_token& stop = {});

}  // namespace mazemark
