#include "oracle.hpp"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/dijkstra_shortest_paths_no_color_map.hpp>
#include <boost/graph/strong_components.hpp>
#include <cmath>

#include "mazemark/terrain.hpp"

namespace mazemark::testing {
namespace {

using Graph = boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS, boost::no_property,
                                    boost::property<boost::edge_weight_t, double>>;

std::size_t vertex_of(const Grid& grid, Cell cell) { return cell.row * grid.width() + cell.col; }

double price_of(const Grid& grid, Rules::Step step, Cell from, Cell to) {
  if (grid.terrain() == nullptr) return 1;
  std::vector<Cell> paid{to};
  if (step != Rules::Step::enter) paid.push_back(from);
  // For a straight move, these are its own two cells again.
  if (step == Rules::Step::mean4) paid.insert(paid.end(), {{from.row, to.col}, {to.row, from.col}});
  double sum = 0;
  for (const Cell cell : paid) sum += grid.terrain()->at(cell);
  return sum / static_cast<double>(paid.size());
}

/// Walls are vertices without edges.
Graph graph_of(const Grid& grid, Rules moves) {
  Graph graph(grid.size().cells());
  for (int row = 0; row < grid.height(); ++row) {
    for (int col = 0; col < grid.width(); ++col) {
      for (const Cell to :
           {Cell{row, col + 1}, {row + 1, col}, {row + 1, col + 1}, {row + 1, col - 1}}) {
        const bool is_straight = to.row == row || to.col == col;
        const bool one = grid.is_open({row, to.col});
        const bool other = grid.is_open({to.row, col});
        const bool passes = moves.cut == Rules::Cut::always ||
                            (moves.cut == Rules::Cut::one ? one || other : one && other);
        const double length =
            moves.diagonal == Rules::Diagonal::one ? 1 : std::hypot(to.row - row, to.col - col);
        if (grid.is_open({row, col}) && grid.is_open(to) &&
            (is_straight || (moves.neighbours == Moves::eight && passes))) {
          for (const auto& [a, b] : {std::pair{Cell{row, col}, to}, {to, {row, col}}}) {
            boost::add_edge(vertex_of(grid, a), vertex_of(grid, b),
                            length * price_of(grid, moves.step, a, b), graph);
          }
        }
      }
    }
  }
  return graph;
}

}  // namespace

std::optional<double> oracle_cost(const Instance& maze) {
  const Grid& grid = *maze.grid;
  std::vector<double> costs(grid.size().cells());
  boost::dijkstra_shortest_paths_no_color_map(
      graph_of(grid, maze.moves), vertex_of(grid, maze.start), boost::distance_map(costs.data()));
  const double cost = costs[vertex_of(grid, maze.goal)];
  return cost < std::numeric_limits<double>::max() ? std::optional(cost) : std::nullopt;
}

GraphShape shape_of(const Grid& grid) {
  const Graph graph = graph_of(grid, Moves::four);
  std::vector<std::size_t> component(grid.size().cells());
  std::vector<std::size_t> sizes(boost::strong_components(graph, component.data()));
  GraphShape shape{.edges = boost::num_edges(graph) / 2};
  for (int row = 0; row < grid.height(); ++row) {
    for (int col = 0; col < grid.width(); ++col) {
      if (!grid.is_open({row, col})) continue;
      const std::size_t size = ++sizes[component[vertex_of(grid, {row, col})]];
      ++shape.cells;
      shape.regions += size == 1 ? 1 : 0;
      shape.largest_region = std::max(shape.largest_region, size);
    }
  }
  return shape;
}

}  // namespace mazemark::testing
