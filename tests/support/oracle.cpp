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

bool is_move(const Grid& grid, Rules moves, Cell from, Cell to) {
  if (from == to || !grid.is_open(from) || !grid.is_open(to)) return false;
  if (to.row == from.row || to.col == from.col) return true;
  const bool one = grid.is_open({from.row, to.col});
  const bool other = grid.is_open({to.row, from.col});
  return moves.neighbours == Moves::eight &&
         (moves.cut == Rules::Cut::always ||
          (moves.cut == Rules::Cut::one ? one || other : one && other));
}

/// Walls are vertices without edges.
Graph graph_of(const Grid& grid, Rules moves) {
  Graph graph(grid.size().cells());
  for (int vertex = 0; vertex < grid.width() * grid.height(); ++vertex) {
    const Cell from{vertex / grid.width(), vertex % grid.width()};
    for (int around = 0; around < 9; ++around) {
      const Cell step{around / 3 - 1, around % 3 - 1};
      const Cell to = from + step;
      if (!is_move(grid, moves, from, to)) continue;
      const double length =
          moves.diagonal == Rules::Diagonal::one ? 1 : std::hypot(step.row, step.col);
      boost::add_edge(vertex, vertex_of(grid, to), length * price_of(grid, moves.step, from, to),
                      graph);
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
