// Boost.Graph at its best: a compressed graph with 32-bit indices, a byte a colour, buffers that
// are reused, and a queue that stops at the goal without the cost of an exception.
#include "boost_graph.hpp"

#include <algorithm>
#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>

namespace mazemark::micro {
namespace {

using Vertex = std::uint32_t;
using Graph =
    boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, boost::no_property,
                                       boost::no_property, Vertex, std::uint32_t>;

struct Problem {
  Graph graph;
  std::vector<Cell> cells;
  Vertex start = 0;
  Vertex goal = 0;
};

std::shared_ptr<const Problem> problem_of(const Instance& maze) {
  const Grid& grid = *maze.grid;
  auto problem = std::make_shared<Problem>();
  std::vector<Vertex> vertices(grid.size().cells());
  const auto vertex_of = [&](Cell cell) -> Vertex& {
    return vertices[cell.row * grid.width() + cell.col];
  };
  for (int row = 0; row < grid.height(); ++row) {
    for (int col = 0; col < grid.width(); ++col) {
      vertex_of({row, col}) = problem->cells.size();
      if (grid.is_open({row, col})) problem->cells.push_back({row, col});
    }
  }
  std::vector<std::pair<Vertex, Vertex>> edges;
  for (const Cell cell : problem->cells) {
    for (const Cell step : std::span(steps).first(4)) {
      if (grid.is_open(cell + step)) edges.emplace_back(vertex_of(cell), vertex_of(cell + step));
    }
  }
  problem->graph =
      Graph(boost::edges_are_sorted, edges.begin(), edges.end(), problem->cells.size());
  problem->start = vertex_of(maze.start);
  problem->goal = vertex_of(maze.goal);
  return problem;
}

struct QueueUpToGoal {
  Vertex* head;
  Vertex* tail;
  Vertex goal;

  [[nodiscard]] bool empty() const { return head == tail || *head == goal; }
  [[nodiscard]] Vertex top() const { return *head; }
  void pop() { ++head; }
  void push(Vertex vertex) { *tail++ = vertex; }
};

/// Not a plain byte, which the compiler must assume aliases everything.
enum Colour : std::uint8_t { white, gray, black };

}  // namespace
}  // namespace mazemark::micro

template <>
struct boost::color_traits<mazemark::micro::Colour> {
  static auto white() { return mazemark::micro::white; }
  static auto gray() { return mazemark::micro::gray; }
  static auto black() { return mazemark::micro::black; }
};

namespace mazemark::micro {
namespace {

struct Buffers {
  std::vector<Colour> colours;
  std::vector<Vertex> parents;
  std::vector<Vertex> queue;
};

Solution search(const Problem& problem, Buffers& buffers) {
  buffers.colours.assign(problem.cells.size(), white);
  buffers.parents.resize(std::max(buffers.parents.size(), problem.cells.size()));
  buffers.queue.resize(buffers.parents.size());
  Vertex* const first = buffers.queue.data();
  QueueUpToGoal queue{first, first, problem.goal};
  boost::breadth_first_visit(problem.graph, problem.start, queue,
                             boost::make_bfs_visitor(boost::record_predecessors(
                                 buffers.parents.data(), boost::on_tree_edge())),
                             buffers.colours.data());

  const Counts counts{queue.tail - first, queue.head - first};
  if (queue.head == queue.tail) return {Status::no_path, {}, counts};
  Path path{problem.cells[problem.goal]};
  for (Vertex vertex = problem.goal; vertex != problem.start;) {
    vertex = buffers.parents[vertex];
    path.push_back(problem.cells[vertex]);
  }
  std::ranges::reverse(path);
  return {Status::found, std::move(path), counts};
}

}  // namespace

Contender boost_bfs() {
  return {"boost-bfs", true,
          [buffers = std::make_shared<Buffers>()](const Instance& maze) -> Search {
            return [buffers, problem = problem_of(maze)] { return search(*problem, *buffers); };
          }};
}

}  // namespace mazemark::micro
