// A contraction hierarchy over a subgoal graph (Uras and Koenig, 2018). A query joins its ends to
// the subgoals in sight of them, and searches upwards from both, each side as A* does.
#include <cmath>

#include "mazemark/search/heap.hpp"
#include "mazemark/search/search.hpp"
#include "support/hierarchy.hpp"
#include "support/labels.hpp"

namespace mazemark::solvers {
namespace {

constexpr Vertex no_parent = (1U << 31U) - 1;

/// What one side knows of a vertex. All zero is unreached.
struct Arrival {
  Weight inverted_cost;
  Link link;
  Vertex parent : 31;
  Vertex is_closed : 1;

  [[nodiscard]] Weight cost() const { return ~inverted_cost; }
  [[nodiscard]] bool is_reached() const { return inverted_cost != 0; }
};
using Label = std::array<Arrival, 2>;

struct Index : Prepared {
  Index(const Grid& grid, Moves moves) : subgoals(grid) {
    constexpr std::uint64_t effort_a_cell = 8'000;
    constexpr std::uint64_t least_cells = std::uint64_t{512} * 512;
    hierarchy = contract(graph_of(subgoals, moves),
                         effort_a_cell * std::max(grid.size().cells(), least_cells));
    subgoals.renumber(std::exchange(hierarchy.order, {}));
  }
  [[nodiscard]] std::uint64_t bytes() const override {
    return subgoals.bytes() + hierarchy.bytes();
  }
  [[nodiscard]] std::optional<double> rough_cost(const Instance& query,
                                                 Scratch& scratch) const override;

  Subgoals subgoals;
  Hierarchy hierarchy;
};

/// Side 0 searches from the start, and side 1 from the goal.
template <unsigned Count, bool IsTraced>
class Query {
 public:
  Query(const Instance& maze, const Index& index, const SearchContext& context)
      : ends_{maze.start, maze.goal},
        subgoals_(index.subgoals),
        hierarchy_(index.hierarchy),
        context_(context),
        labels_(context.scratch, subgoals_.size()),
        heaps_{Heap(context.scratch), Heap(context.scratch, Scratch::nth_frontier(1))} {}

  Solution solve() {
    // The ends count as visited, whether or not they are subgoals.
    for (const Cell end : std::span(ends_).first(ends_[0] == ends_[1] ? 1 : 2)) {
      ++visited_;
      if (IsTraced) tell(Event::Kind::generate, end, {}, 0);
    }
    if (is_direct()) {
      Path path{ends_[0]};
      go_to(ends_[1], path);
      return {Status::found, std::move(path), counts()};
    }
    const Status status = meet();
    return {status, status == Status::found ? path() : Path(), counts()};
  }

  double cost() {
    if (is_direct()) return length_across(ends_[0], ends_[1], Moves{Count}).value();
    return meet() == Status::found ? static_cast<double>(best_) / straight_weight : HUGE_VAL;
  }

 private:
  [[nodiscard]] bool is_direct() const {
    const Cell turn = turning_point<Count>(ends_[0], ends_[1]);
    return subgoals_.is_clear(ends_[0], turn) && subgoals_.is_clear(turn, ends_[1]);
  }

  Status meet() {
    join<0>();
    join<1>();
    while (true) {
      const std::array keys{key_of(heaps_[0]), key_of(heaps_[1])};
      if (std::min(keys[0], keys[1]) >= best_) break;
      if (!(keys[0] < keys[1] ? step<0>() : step<1>())) return Status::gave_up;
    }
    return best_ == UINT64_MAX ? Status::no_path : Status::found;
  }

  static Weight key_of(const Heap& heap) { return heap.empty() ? UINT64_MAX : heap.lowest_key(); }

  [[nodiscard]] Counts counts() const {
    return {visited_, expanded_, std::max<std::size_t>(1, heaps_[0].peak() + heaps_[1].peak())};
  }

  template <int Side>
  void join() {
    const auto enter = [&](Cell cell) {
      reach<Side>(no_parent,
                  {open_distance<Count>(ends_[Side], cell), subgoals_.vertex_at(cell), 0}, 0);
    };
    if (subgoals_.is_stop(ends_[Side])) return enter(ends_[Side]);
    subgoals_.template for_each_in_sight<Count>(ends_[Side], enter);
  }

  /// Returns false if the budget is spent.
  template <int Side>
  bool step() {
    const auto vertex = static_cast<Vertex>(heaps_[Side].pop());
    Arrival& arrival = labels_[vertex][Side];
    if (arrival.is_closed != 0) return true;
    arrival.is_closed = 1;
    // One side is enough to cross the core.
    if (Side == 1 && vertex >= hierarchy_.core) return true;
    const Weight cost = arrival.cost();
    const auto edges = hierarchy_.upward_from(vertex);
    // A vertex that is cheaper to reach from above is on no shortest way up.
    const auto is_cheaper = [&](const Edge& edge) {
      return edge.weight < cost && labels_[edge.to][Side].cost() < cost - edge.weight;
    };
    if (vertex < hierarchy_.core && std::ranges::any_of(edges, is_cheaper)) return true;
    // The goal never counts as expanded.
    if (Side == 0 ? subgoals_.cell_of(vertex) != ends_[1] : cost > 0) {
      if (expanded_ == context_.max_expanded) return false;
      ++expanded_;
    }
    if (IsTraced)
      tell(Event::Kind::expand, subgoals_.cell_of(vertex), parent_of<Side>(vertex), cost);
    for (const Edge& edge : edges) reach<Side>(vertex, edge, cost);
    return true;
  }

  template <int Side>
  [[gnu::always_inline]] void reach(Vertex parent, const Edge& edge, Weight so_far) {
    const Weight cost = so_far + edge.weight;
    Label& label = labels_[edge.to];
    if (cost >= label[Side].cost()) return;
    const Cell cell = subgoals_.cell_of(edge.to);
    const Weight key = cost + open_distance<Count>(cell, ends_[1 - Side]);
    if (key >= best_) return;
    const bool is_new = !label[0].is_reached() && !label[1].is_reached();
    if (is_new) labels_.touch(edge.to);
    const bool is_visit = is_new && cell != ends_[0] && cell != ends_[1];
    visited_ += is_visit ? 1 : 0;
    label[Side] = {~cost, edge.link, parent & no_parent, 0};
    if (IsTraced)
      tell(is_visit ? Event::Kind::generate : Event::Kind::update, cell, parent_of<Side>(edge.to),
           cost);
    if (label[1 - Side].is_reached() && cost + label[1 - Side].cost() < best_) {
      best_ = cost + label[1 - Side].cost();
      meeting_ = edge.to;
    }
    heaps_[Side].push(Node{edge.to}, key);
  }

  template <int Side>
  [[nodiscard]] std::optional<Cell> parent_of(Vertex vertex) const {
    const Vertex parent = labels_[vertex][Side].parent;
    if (parent != no_parent) return subgoals_.cell_of(parent);
    return subgoals_.cell_of(vertex) == ends_[Side] ? std::nullopt : std::optional(ends_[Side]);
  }

  void tell(Event::Kind kind, Cell cell, std::optional<Cell> parent, Weight cost) const {
    Event event(cell, kind);
    event.parent = parent;
    event.g = static_cast<double>(cost) / straight_weight;
    context_.trace->push_back(event);
  }

  static void go_to(Cell cell, Path& path) {
    const Cell from = path.back();
    const Cell turn = turning_point<Count>(from, cell);
    if (turn != from && turn != cell) path.push_back(turn);
    if (cell != from) path.push_back(cell);
  }

  /// Adds the way from the meeting down to one end.
  template <int Side>
  void descend(Path& path) const {
    Stack<std::pair<Link, Vertex>> rest(context_.scratch, Scratch::nth_frontier(2));
    for (Vertex at = meeting_; labels_[at][Side].parent != no_parent;) {
      rest.push({labels_[at][Side].link, Vertex{labels_[at][Side].parent}});
      while (!rest.empty()) {
        auto [link, to] = rest.pop();
        while (link != 0) {
          const Shortcut& shortcut = hierarchy_.shortcuts[link];
          const bool is_forward = shortcut.from == at;
          rest.push({is_forward ? shortcut.second : shortcut.first, to});
          link = is_forward ? shortcut.first : shortcut.second;
          to = shortcut.middle;
        }
        go_to(subgoals_.cell_of(at = to), path);
      }
    }
    go_to(ends_[Side], path);
  }

  [[nodiscard]] Path path() const {
    Path waypoints;
    waypoints.reserve(128);
    waypoints.push_back(subgoals_.cell_of(meeting_));
    descend<0>(waypoints);
    std::ranges::reverse(waypoints);
    descend<1>(waypoints);
    return waypoints;
  }

  std::array<Cell, 2> ends_;
  const Subgoals& subgoals_;
  const Hierarchy& hierarchy_;
  const SearchContext& context_;
  Labels<Label> labels_;
  std::array<Heap, 2> heaps_;
  Weight best_ = UINT64_MAX;
  Vertex meeting_ = 0;
  std::uint64_t visited_ = 0;
  std::uint64_t expanded_ = 0;
};

std::optional<double> Index::rough_cost(const Instance& query, Scratch& scratch) const {
  const SearchContext context{scratch};
  return query.moves.neighbours == Moves::four ? Query<4, false>(query, *this, context).cost()
                                               : Query<8, false>(query, *this, context).cost();
}

Solution search(const Instance& maze, const SearchContext& context) {
  std::optional<Index> own;
  const Index& index = context.prepared == nullptr ? own.emplace(*maze.grid, maze.moves)
                                                   : static_cast<const Index&>(*context.prepared);
  const auto query = [&](auto count) {
    return context.trace == nullptr ? Query<count(), false>(maze, index, context).solve()
                                    : Query<count(), true>(maze, index, context).solve();
  };
  return with_movement(maze.moves, query);
}

}  // namespace

SolverKind ch() {
  return {.name = "ch",
          .summary = "a contraction hierarchy over the corners of walls, prepared once a map",
          .counted = "corners",
          .with_four_moves = Promise::lowest_cost,
          .with_eight_moves = Promise::lowest_cost,
          .prepare = [](const Grid& grid, Moves moves,
                        const Arguments&) { return std::make_shared<const Index>(grid, moves); },
          .make = [](const Arguments&) { return search; }};
}

}  // namespace mazemark::solvers
