// Backtracking that goes on past the goal. It steps only to cells from which the goal can still be
// reached (Read and Tarjan, 1975), so it never spends exponential time between two paths.
#include "mazemark/all_paths.hpp"

#include "mazemark/search/search.hpp"

namespace mazemark {
namespace solvers {
namespace {

struct Fork {
  Node node;
  /// These steps are still to be tried, with the next one last.
  std::vector<Node> ways;
};

/// Each flood has a number, so that the cells need no clearing between two of them.
class Flood {
 public:
  explicit Flood(std::size_t nodes) : last_flood_(nodes) {}

  void spread(Node source, const auto& steps_from) {
    last_flood_[index_of(source)] = ++floods_;
    for (std::vector<Node> wet{source}; !wet.empty();) {
      const Node from = wet.back();
      wet.pop_back();
      steps_from(from, [&](Node next) {
        if (std::exchange(last_flood_[index_of(next)], floods_) != floods_) wet.push_back(next);
      });
    }
  }

  [[nodiscard]] bool has_reached(Node node) const { return last_flood_[index_of(node)] == floods_; }

 private:
  std::vector<std::uint64_t> last_flood_;
  std::uint64_t floods_ = 0;
};

template <class Policy>
void enumerate(const Instance& maze, Policy movement, const std::function<bool(const Path&)>& take,
               const std::stop_token& stop) {
  Scratch scratch;
  SearchGrid grid(*maze.grid, scratch);
  const auto moves = moves_on<Policy::value>(grid);
  const Node goal = grid.node(maze.goal);
  const auto steps_from = [&](Node node, auto visit) {
    for (const auto [direction, offset] : moves) {
      if (grid.is_fresh(node + offset) && movement.allows(grid, node, direction))
        visit(node + offset);
    }
  };

  Flood flood(grid.limit());
  const auto ways_from = [&](Node node) {
    if (node == goal) return std::vector<Node>();
    flood.spread(goal, steps_from);
    std::vector<Node> ways;
    steps_from(node, [&](Node next) {
      if (flood.has_reached(next)) ways.insert(ways.begin(), next);
    });
    return ways;
  };

  std::vector<Fork> forks;
  for (Node node = grid.node(maze.start); !stop.stop_requested();) {
    grid.mark(node);
    forks.push_back({node, ways_from(node)});
    if (node == goal && !take(path_through(std::span(forks), grid, &Fork::node))) return;
    while (forks.back().ways.empty()) {
      grid.unmark_and_flag(forks.back().node);
      forks.pop_back();
      if (forks.empty()) return;
    }
    node = forks.back().ways.back();
    forks.back().ways.pop_back();
  }
  throw Stopped();
}

}  // namespace
}  // namespace solvers

void for_each_path(const Instance& maze, const std::function<bool(const Path&)>& take,
                   const std::stop_token& stop) {
  // Each step floods the maze, so a path takes time in the square of its size.
  constexpr std::uint64_t most_cells = 128 * 128;
  if (maze.grid->size().cells() > most_cells) {
    throw InputError("all paths are listed for at most {} cells, but the maze is {}", most_cells,
                     to_string(maze.grid->size()));
  }
  solvers::with_movement(maze.moves,
                         [&](auto movement) { solvers::enumerate(maze, movement, take, stop); });
}

}  // namespace mazemark
