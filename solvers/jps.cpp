// Jump point search (Harabor and Grastien, 2011), with block scans and no stops on diagonals
// (2014). Of all equal paths it follows only those that sweep first and then run straight, so A*
// need only queue the cells where a run passes the end of a wall. With eight moves a sweep is
// diagonal; with four it is vertical, and runs are horizontal.
#include "mazemark/search/calendar_queue.hpp"
#include "mazemark/search/search.hpp"
#include "support/labels.hpp"
#include "support/runs.hpp"
#include "support/waypoints.hpp"

namespace mazemark::solvers {
namespace {

struct Label {
  enum class State : std::uint8_t { fresh, open, closed };
  Weight cost;
  Node parent;
  std::uint8_t arrival;
  State state;
};

/// Each of these bits depends on the eight cells around it alone, so the search is still online.
struct Bits : Prepared {
  Bits(const Grid& grid, Moves moves) : rows(grid) {
    if (moves == Moves::eight) columns.emplace(grid.transposed());
  }
  [[nodiscard]] std::uint64_t bytes() const override {
    return 3 * (rows.open.bytes() + (columns ? columns->open.bytes() : 0));
  }

  Stops rows;
  std::optional<Stops> columns;
};

template <unsigned Count, class Observer>
class Search {
 public:
  Search(const Instance& maze, const Bits& bits, Scratch& scratch, Observer observer)
      : start_(maze.start),
        goal_(maze.goal),
        observer_(observer),
        rows_(bits.rows),
        columns_(bits.columns ? *bits.columns : bits.rows),
        numbering_(rows_.open),
        labels_(scratch, numbering_.limit()),
        level_(scratch, Scratch::nth_frontier(4)),
        open_(scratch, maze.grid->size(), {usual_rise * straight_weight}),
        here_(numbering_.node(start_)) {}

  Solution solve(std::uint64_t budget) {
    std::uint64_t expanded = 0;
    const auto counts = [&] { return Counts{labels_.touched(), expanded, peak_}; };
    open_.restart_at(estimate(start_));
    for (reach(start_, 0, 0); !level_.empty() || !open_.empty();) {
      peak_ = std::max(peak_, level_.size() + open_.size());
      if (level_.empty()) {
        std::tie(here_, key_) = open_.pop_with_key();
      } else {
        here_ = level_.pop();
      }
      Label& label = labels_[index_of(here_)];
      if (label.state == Label::State::closed) continue;  // It was queued again at a lower cost.
      const Cell cell = numbering_.cell(here_);
      if (cell == goal_) return {Status::found, path(), counts()};
      if (expanded == budget) return {Status::gave_up, {}, counts()};
      ++expanded;
      label.state = Label::State::closed;
      observer_.expand(cell);
      expand<right>(cell, label);
      expand<down>(cell, label);
      expand<left>(cell, label);
      expand<up>(cell, label);
      observer_.close(cell);
    }
    return {Status::no_path, {}, counts()};
  }

 private:
  /// Most jumps raise a key by less than this many moves.
  static constexpr double usual_rise = 48;

  /// A sweep that leads away from the goal is queued after this many steps, and may never go on.
  [[nodiscard]] int steps_between_pauses() const {
    return static_cast<int>(std::clamp<Weight>(key_ / (2 * straight_weight), 1, 24));
  }

  template <Direction Side, Direction Ahead>
  static constexpr Direction sweep_direction =
      Count == 4 ? Side : 4 + (Side == (Ahead + 1) % 4 ? Ahead : Side);

  template <Direction Ahead>
  void expand(Cell cell, const Label& label) {
    constexpr Direction clockwise = (Ahead + 1) % 4;
    if constexpr (Count == 8 || steps[Ahead].row == 0) {
      if (cell == start_ || label.arrival == sweep_direction<clockwise, Ahead>) {
        run<Ahead>(cell, label.cost);
        if (cell != start_) run<Count == 8 ? clockwise : opposite(Ahead)>(cell, label.cost);
        sweep<clockwise, Ahead>(cell, label.cost);
      } else if (label.arrival == Ahead) {
        run<Ahead>(cell, label.cost);
        turn<clockwise, Ahead>(cell, label.cost);
        turn<opposite(clockwise), Ahead>(cell, label.cost);
      }
    }
  }

  /// It turns only where a wall on that side has just ended. Elsewhere an earlier turn is as good.
  template <Direction Side, Direction Ahead>
  void turn(Cell cell, Weight cost) {
    if (!is_open(cell + steps[Side]) || is_open(cell + steps[Side] - steps[Ahead])) return;
    if constexpr (Count == 8) run<Side>(cell, cost);
    sweep<Side, Ahead>(cell, cost);
  }

  template <Direction Side, Direction Ahead>
  [[gnu::noinline]] void sweep(Cell cell, Weight cost) {
    constexpr Direction direction = sweep_direction<Side, Ahead>;
    auto one = runner<Ahead>(cell, steps[direction]);
    auto other = runner < Count == 8 ? Side : opposite(Ahead) > (cell, steps[direction]);
    const Cell goal = goal_;
    const int pause = steps_between_pauses();
    bool has_clearance = Count == 4 || (one.is_open_at(1) && other.is_open_at(1));
    for (int until_pause = pause; has_clearance;) {
      one.step();
      other.step();
      if (!one.is_open_at(0)) return;
      cell = cell + steps[direction];
      cost += weight_of(direction);
      const bool is_in_line = cell.row == goal.row || cell.col == goal.col;
      if (is_in_line && cell == goal) [[unlikely]]
        return reach(cell, cost, direction);
      if (--until_pause == 0) [[unlikely]] {
        until_pause = pause;
        const Label& label = labels_[index_of(numbering_.node(cell))];
        const bool is_fresh = label.state == Label::State::fresh;
        if (!is_fresh && label.cost < cost) return;  // Nothing beyond can gain.
        if (is_fresh && cost + estimate(cell) > key_) return reach(cell, cost, direction);
      }
      const bool is_open_ahead = run(one, cell, cost, is_in_line);
      const bool is_open_aside = run(other, cell, cost, is_in_line);
      has_clearance = Count == 4 || (is_open_ahead && is_open_aside);
    }
  }

  template <Direction Ahead>
  [[nodiscard]] Runner<Ahead> runner(Cell from, Cell sweep_step = {}) const {
    return {steps[Ahead].row == 0 ? rows_ : columns_, from, sweep_step};
  }

  template <Direction Ahead>
  void run(Cell from, Weight cost) {
    run(runner<Ahead>(from), from, cost, from.row == goal_.row || from.col == goal_.col);
  }

  /// Returns whether the first cell of the run is open.
  template <Direction Ahead>
  [[gnu::always_inline]] bool run(Runner<Ahead> runner, Cell from, Weight cost,
                                  bool may_meet_goal) {
    constexpr Cell step = steps[Ahead];
    int length = runner.length();
    if (may_meet_goal) [[unlikely]] {
      const Cell to_goal = goal_ - from;
      const int ahead = to_goal.row * step.row + to_goal.col * step.col;
      if (ahead > 0 && (step.row == 0 ? to_goal.row : to_goal.col) == 0)
        length = std::min(length, ahead);
    }
    if (!runner.is_open_at(length)) return length > 1;
    reach(from + Cell{length * step.row, length * step.col}, cost + length * straight_weight,
          Ahead);
    return true;
  }

  [[gnu::noinline]] void reach(Cell cell, Weight cost, Direction arrival) {
    const Node node = numbering_.node(cell);
    Label& label = labels_[index_of(node)];
    if (label.state == Label::State::fresh) {
      labels_.touch(index_of(node));
      observer_.generate(cell, numbering_.cell(here_), estimate(cell));
    } else if (cost < label.cost && label.state == Label::State::open) {
      observer_.update(cell, numbering_.cell(here_), estimate(cell));
    } else {
      return;
    }
    label = {cost, here_, static_cast<std::uint8_t>(arrival), Label::State::open};
    const Weight key = cost + estimate(cell);
    if (key == key_) return level_.push(node);
    open_.push(node, key);
  }

  [[nodiscard]] Path path() const {
    Path waypoints;
    waypoints.reserve(64);
    waypoints.push_back(goal_);
    for (Cell cell = goal_; cell != start_;) {
      const Cell parent = numbering_.cell(labels_[index_of(numbering_.node(cell))].parent);
      const Cell turn = turning_point<Count>(parent, cell);
      if (turn != cell && turn != parent) waypoints.push_back(turn);
      waypoints.push_back(parent);
      cell = parent;
    }
    std::ranges::reverse(waypoints);
    return waypoints;
  }

  [[nodiscard]] Weight estimate(Cell cell) const { return open_distance<Count>(cell, goal_); }
  [[nodiscard]] bool is_open(Cell cell) const { return rows_.open.is_set(cell); }

  Cell start_;
  Cell goal_;
  Observer observer_;
  const Stops& rows_;
  const Stops& columns_;
  Numbering numbering_;
  Labels<Label> labels_;
  /// Nodes whose key equals that of the last one taken up need no queue.
  Stack<Node> level_;
  CalendarQueue<Weight> open_;
  Weight key_ = 0;
  Node here_;
  std::size_t peak_ = 0;
};

Solution search(const Instance& maze, const SearchContext& context) {
  std::optional<Bits> own;
  const Bits& bits = context.prepared == nullptr ? own.emplace(*maze.grid, maze.moves)
                                                 : static_cast<const Bits&>(*context.prepared);
  return specialised(maze, context, [&](auto count, auto observer) {
    return Search<count(), decltype(observer)>(maze, bits, context.scratch, observer)
        .solve(context.max_expanded);
  });
}

}  // namespace

SolverKind jps() {
  return {.name = "jps",
          .summary = "jump point search: A* that skips along open ground; counts only jump points",
          .frontier = Frontier::heap_by_f,
          .counted = "jump points",
          .with_four_moves = Promise::lowest_cost,
          .with_eight_moves = Promise::lowest_cost,
          .prepare = [](const Grid& grid, Moves moves,
                        const Arguments&) { return std::make_shared<const Bits>(grid, moves); },
          .make = [](const Arguments&) { return search; }};
}

}  // namespace mazemark::solvers
