// A* with one landmark, built on the best-first core and run by the engine with no command line.
#include <deque>
#include <mazemark/run.hpp>
#include <mazemark/search/best_first.hpp>
#include <mazemark/sweep.hpp>

using namespace mazemark;
using namespace mazemark::solvers;

/// The moves from the first open cell to every other. Two cells lie at least their difference
/// apart.
class Landmark : public Prepared {
 public:
  explicit Landmark(const Grid& grid) : width_(grid.width()), moves_(grid.size().cells(), -1) {
    std::deque<Cell> queue{grid.nth_open(0)};
    for (moves_[index(queue[0])] = 0; !queue.empty(); queue.pop_front()) {
      for (const Direction side : {right, down, left, up}) {
        const Cell next = queue[0] + steps[side];
        if (!grid.is_open(next) || moves_[index(next)] >= 0) continue;
        moves_[index(next)] = moves_[index(queue[0])] + 1;
        queue.push_back(next);
      }
    }
  }

  [[nodiscard]] std::uint64_t bytes() const override { return moves_.size() * sizeof(int); }
  [[nodiscard]] Weight at_least(Cell from, Cell to) const {
    return straight_weight * std::abs(moves_[index(from)] - moves_[index(to)]);
  }

 private:
  [[nodiscard]] int index(Cell cell) const { return cell.row * width_ + cell.col; }

  int width_;
  std::vector<int> moves_;
};

Solution search(const Instance& maze, const SearchContext& context) {
  const auto& landmark = static_cast<const Landmark&>(*context.prepared);
  const auto estimate = [&](Cell cell) {
    return std::max(open_distance<4>(cell, maze.goal), landmark.at_least(cell, maze.goal));
  };
  return observed(maze, context, [&](auto observer) {
    return best_first<4>(maze, context, default_order, observer, estimate);
  });
}

// NOLINTNEXTLINE(bugprone-exception-escape): an error may end an example
int main() {
  Catalogue<SolverKind> catalogue = builtin_solvers();
  catalogue.add({.name = "landmark",
                 .summary = "A* with one landmark",
                 .with_four_moves = Promise::lowest_cost,
                 .prepare = [](const Grid& grid, Moves,
                               const Arguments&) { return std::make_shared<Landmark>(grid); },
                 .make = [](const Arguments&) { return search; }});

  const Source source = sweep_source(
      {.generators = {"kruskal"}, .sizes = {{101, 101}}, .count = 100}, builtin_generators());
  const Lineup lineup{catalogue.choose_all("astar,landmark")};
  std::array<std::uint64_t, 2> expanded{};
  CallbackSink sink([&](const Outcome& outcome) {
    for (std::size_t i = 0; i < expanded.size(); ++i) {
      const Result& result = outcome.results.by_solver[i];
      if (is_failure(result.verdict.status)) throw WorkError("{}", result.verdict.reason);
      expanded[i] += result.solution.counts.expanded.value();
    }
  });
  run(source, lineup, sink);
  fmt::print("astar {}\nlandmark {}\n", expanded[0], expanded[1]);
}
