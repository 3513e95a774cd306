// Answers from Boost.Graph, which shares nothing with the code under test.
#pragma once

#include <optional>

#include "mazemark/instance.hpp"

namespace mazemark::testing {

/// Dijkstra's algorithm in floating point.
std::optional<double> oracle_cost(const Instance& maze);

/// Of the graph of open cells and straight moves.
struct GraphShape {
  std::size_t cells = 0;
  std::size_t edges = 0;
  std::size_t regions = 0;
  std::size_t largest_region = 0;

  [[nodiscard]] bool is_tree() const { return regions == 1 && edges + 1 == cells; }
};
GraphShape shape_of(const Grid& grid);

}  // namespace mazemark::testing
