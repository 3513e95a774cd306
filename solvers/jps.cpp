// Jump point search (Harabor and Grastien, 2011), with block scans and no stops on diagonals
// (2014). Of all equal paths it follows only those that sweep first and then run straight, so A*
// need only queue the cells where a run passes the end of a wall. With eight moves a sweep is
// diagonal; with four it is vertical, and runs are horizontal.
#include "mazemark/search/heap.hpp"
#include "mazemark/search/search.hpp"
#include "support/bit_rows.hpp"

namespace mazemark::solvers {
namespace {

Cell transposed(Cell cell) { return {cell.col, cell.row}; }
int sign(int value) { return static_cast<int>(value > 0) - static_cast<int>(value < 0); }

template <unsigned Count, class Observer>
class Search {
 public:
  Search(const Instance& maze, Scratch& scratch, Observer observer)
      : maze_(maze),
        observer_(observer),
        grid_(*maze.grid, scratch),
        rows_(*maze.grid, scratch, Scratch::nth_frontier(1)),
        columns_(Count == 8 ? BitRows(maze.grid->transposed(), scratch, Scratch::nth_frontier(2))
                            : rows_),
        costs_(scratch.get<Weight>(Scratch::Use::costs, grid_.limit())),
        parents_(scratch.get<Node>(Scratch::Use::trail, grid_.limit())),
        open_(scratch),
        here_(grid_.node(maze.start)) {}

  Solution solve(std::uint64_t budget) {
    std::uint64_t expanded = 0;
    const auto counts = [&] { return Counts{visited_, expanded, open_.peak()}; };
    for (reach(maze_.start, 0, 0); !open_.empty();) {
      here_ = open_.pop();
      if (grid_.is_flagged(here_)) continue;  // It was queued again since, at a lower cost
      const Cell cell = grid_.cell(here_);
      if (cell == maze_.goal) return {Status::found, path(), counts()};
      if (expanded++ == budget) return {Status::gave_up, {}, {visited_, budget, open_.peak()}};
      grid_.flag(here_);
      observer_.expand(cell);
      expand(cell, costs_[index_of(here_)]);
      observer_.close(cell);
    }
    return {Status::no_path, {}, counts()};
  }

 private:
  void expand(Cell cell, Weight cost) {
    const bool is_start = cell == maze_.start;
    const Direction arrival = grid_.arrival(here_);
    if (is_start || arrival == right) go_on<right>(cell, cost, is_start);
    if (is_start || arrival == down) go_on<down>(cell, cost, is_start);
    if (is_start || arrival == left) go_on<left>(cell, cost, is_start);
    if (is_start || arrival == up) go_on<up>(cell, cost, is_start);
  }

  template <Direction Ahead>
  void go_on(Cell cell, Weight cost, bool is_start) {
    constexpr Direction clockwise = (Ahead + 1) % 4;
    constexpr bool is_run = Count == 8 || steps[Ahead].row == 0;
    if constexpr (is_run) {
      run<Ahead>(cell, cost);
      if (is_start) return sweep<clockwise, Ahead>(cell, cost);
      turn<clockwise, Ahead>(cell, cost);
      turn<opposite(clockwise), Ahead>(cell, cost);
    }
  }

  /// Only where a wall on that side has just ended; otherwise an earlier turn is as good.
  template <Direction Side, Direction Ahead>
  void turn(Cell cell, Weight cost) {
    if (!is_open(cell + steps[Side]) || is_open(cell + steps[Side] - steps[Ahead])) return;
    if (Count == 8) run<Side>(cell, cost);
    sweep<Side, Ahead>(cell, cost);
  }

  template <Direction Side, Direction Ahead>
  void sweep(Cell cell, Weight cost) {
    constexpr Cell step = Count == 8 ? steps[Side] + steps[Ahead] : steps[Side];
    while (is_open(cell + step) &&
           (Count == 4 || (is_open(cell + steps[Side]) && is_open(cell + steps[Ahead])))) {
      cell = cell + step;
      cost += Count == 8 ? diagonal_weight : straight_weight;
      if (cell == maze_.goal) return reach(cell, cost, Ahead);
      const Node node = grid_.node(cell);
      if (!grid_.is_fresh(node) && costs_[index_of(node)] < cost)
        return;  // Nothing beyond can gain.
      run<Ahead>(cell, cost);
      run<Count == 8 ? Side : opposite(Ahead)>(cell, cost);
    }
  }

  template <Direction Ahead>
  void run(Cell from, Weight cost) {
    constexpr Cell step = steps[Ahead];
    constexpr int way = step.row + step.col;
    auto [length, is_jump_point] =
        step.row == 0 ? rows_.run_from<way>(from) : columns_.run_from<way>(transposed(from));
    const Cell to_goal = step.row == 0 ? maze_.goal - from : transposed(maze_.goal - from);
    if (to_goal.row == 0 && way * to_goal.col > 0 && way * to_goal.col <= length) {
      length = way * to_goal.col;
      is_jump_point = true;
    }
    if (is_jump_point)
      reach(from + Cell{length * step.row, length * step.col}, cost + length * straight_weight,
            Ahead);
  }

  void reach(Cell cell, Weight cost, Direction arrival) {
    const Node node = grid_.node(cell);
    if (grid_.is_fresh(node)) {
      ++visited_;
      observer_.generate(cell, grid_.cell(here_), estimate(cell));
    } else if (cost < costs_[index_of(node)] && !grid_.is_flagged(node)) {
      observer_.update(cell, grid_.cell(here_), estimate(cell));
    } else {
      return;
    }
    grid_.mark(node, arrival);
    costs_[index_of(node)] = cost;
    parents_[index_of(node)] = here_;
    open_.push(node, cost + estimate(cell));
  }

  /// Walks each jump backwards: along its run, then along its sweep.
  [[nodiscard]] Path path() const {
    Path cells{maze_.goal};
    for (Cell cell = maze_.goal; cell != maze_.start;) {
      const Cell parent = grid_.cell(parents_[index_of(grid_.node(cell))]);
      while (cell != parent) {
        const Cell rest = parent - cell;
        const int lead =
            Count == 8 ? std::abs(rest.col) - std::abs(rest.row) : (rest.col != 0 ? 1 : -1);
        cell = cell + Cell{lead <= 0 ? sign(rest.row) : 0, lead >= 0 ? sign(rest.col) : 0};
        cells.push_back(cell);
      }
    }
    std::ranges::reverse(cells);
    return cells;
  }

  [[nodiscard]] Weight estimate(Cell cell) const { return open_distance<Count>(cell, maze_.goal); }
  [[nodiscard]] bool is_open(Cell cell) const { return grid_.is_open(grid_.node(cell)); }

  Instance maze_;
  Observer observer_;
  SearchGrid grid_;
  BitRows rows_;
  BitRows columns_;
  Weight* costs_;
  Node* parents_;
  Heap open_;
  Node here_;
  std::uint64_t visited_ = 0;
};

Solution search(const Instance& maze, const SearchContext& context) {
  return specialised(maze, context, [&](auto count, auto observer) {
    return Search<count(), decltype(observer)>(maze, context.scratch, observer)
        .solve(context.max_expanded);
  });
}

}  // namespace

SolverKind jps() {
  return {.name = "jps",
          .summary = "jump point search: A* that skips along open ground; counts only jump points",
          .with_four_moves = Promise::lowest_cost,
          .with_eight_moves = Promise::lowest_cost,
          .make = [](const Arguments&) { return search; }};
}

}  // namespace mazemark::solvers
