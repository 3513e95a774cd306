// Hub labels (Abraham, Delling, Goldberg and Werneck, 2011) over the corners of walls. A query does
// no search. It looks up the jump points of both ends, and takes the cheapest hub that their labels
// share.
#include <cmath>

#include "mazemark/search/frontiers.hpp"
#include "mazemark/search/search.hpp"
#include "support/hubs.hpp"
#include "support/jump_table.hpp"

namespace mazemark::solvers {

SolverKind ch();

namespace {

/// This is a cost and an entry, so that one comparison finds the cheaper of two. It is kept
/// inverted, as scratch memory starts at zero.
using Offer = std::uint64_t;

struct Index : Prepared {
  Index(const Grid& grid, Moves moves, Subgoals its_subgoals, HubLabels its_labels)
      : subgoals(std::move(its_subgoals)),
        labels(std::move(its_labels)),
        jumps(grid, moves, subgoals) {}

  [[nodiscard]] std::uint64_t bytes() const override {
    return subgoals.bytes() + labels.bytes() + jumps.bytes();
  }
  [[nodiscard]] std::optional<double> rough_cost(const Instance& query,
                                                 Scratch& scratch) const override;

  Subgoals subgoals;
  HubLabels labels;
  JumpTable jumps;
};

/// Where labels would be too large, as on noise, a contraction hierarchy takes their place.
std::shared_ptr<const Prepared> prepare(const Grid& grid, Moves moves, const Arguments& arguments) {
  constexpr std::uint64_t entries_a_cell = 10;
  constexpr std::uint64_t least_cells = std::uint64_t{512} * 512;
  constexpr std::uint64_t most_cells = std::uint64_t{2048} * 2048;
  const std::uint64_t cells = grid.size().cells();
  if (cells <= most_cells && std::max(grid.width(), grid.height()) <= HubLabels::longest_side) {
    Subgoals subgoals(grid);
    if (auto labels = label_hubs(subgoals, moves, entries_a_cell * std::max(cells, least_cells)))
      return std::make_shared<const Index>(grid, moves, std::move(subgoals), std::move(*labels));
  }
  return ch().prepare(grid, moves, arguments);
}

template <unsigned Count>
class Query {
 public:
  Query(const Instance& maze, const Index& index, const SearchContext& context)
      : start_(maze.start),
        goal_(maze.goal),
        index_(index),
        context_(context),
        corners_(context.scratch) {}

  Solution solve() {
    index_.jumps.prefetch(goal_);
    if (index_.jumps.is_direct(start_, goal_)) return answer(Status::found, across(start_, goal_));
    const Meeting meeting = meet();
    if (meeting.cost == Meeting().cost) return answer(Status::no_path, {});
    return answer(Status::found, path_by(meeting));
  }

  double cost() {
    const Weight weight =
        index_.jumps.is_direct(start_, goal_) ? cost_between(start_, goal_) : meet().cost;
    return weight == Meeting().cost
               ? HUGE_VAL
               : static_cast<double>(weight) / short_weight_of({1, 0}, Moves{Count});
  }

 private:
  /// A jump point of one of the ends.
  struct Corner {
    Cell cell;
    ShortWeight cost;
    std::uint32_t first_entry;
    std::uint32_t end_entry;
  };
  struct Meeting {
    Weight cost = UINT32_MAX;
    std::uint32_t start_entry = 0;
    std::uint32_t goal_entry = 0;
    /// If this is set, the path has just this one corner, and the entries do not count.
    std::optional<Cell> lone{};
  };

  static ShortWeight cost_between(Cell from, Cell to) {
    return short_weight_of(length_across(from, to, Moves{Count}), Moves{Count});
  }

  Meeting meet() {
    join(start_);
    near_start_ = corners_.size();
    join(goal_);
    Meeting best = cheapest_hub();
    // No jump point of the goal need lie between it and one of the start's.
    for (const Corner& corner : corners_.items().first(near_start_)) {
      const Weight cost = Weight{corner.cost} + cost_between(corner.cell, goal_);
      if (cost < best.cost && index_.jumps.is_direct(goal_, corner.cell))
        best = {.cost = cost, .lone = corner.cell};
    }
    return best;
  }

  void join(Cell end) {
    const auto add = [&](Vertex vertex) {
      const Cell cell = index_.subgoals.cell_of(vertex);
      const std::uint32_t first = index_.labels.first_entries[vertex];
      const std::uint32_t last = index_.labels.first_entries[vertex + 1];
      for (std::uint32_t entry = first; entry < std::min(last, first + 32); entry += 8)
        __builtin_prefetch(&index_.labels.entries[entry]);
      corners_.push({cell, cost_between(end, cell), first, last});
    };
    if (index_.subgoals.is_stop(end)) return add(index_.subgoals.vertex_at(end));
    index_.jumps.for_each_jump(end, add);
  }

  Meeting cheapest_hub() {
    const HubLabels::Entry* const entries = index_.labels.entries.data();
    auto* const offers = context_.scratch.zeroed<Offer>(index_.subgoals.size());
    const auto of_start = corners_.items().first(near_start_);
    for (const Corner corner : of_start) {
      for (std::uint32_t entry = corner.first_entry; entry < corner.end_entry; ++entry) {
        const auto [hub, cost] = entries[entry];
        offers[hub] = std::max(offers[hub], ~(Offer{corner.cost + cost} << 32U | entry));
      }
    }
    Meeting best;
    for (const Corner corner : corners_.items().subspan(near_start_)) {
      for (std::uint32_t entry = corner.first_entry; entry < corner.end_entry; ++entry) {
        const Offer offer = ~offers[entries[entry].hub];
        const Weight cost = (offer >> 32U) + entries[entry].cost + corner.cost;
        if (cost < best.cost) [[unlikely]]
          best = {cost, static_cast<std::uint32_t>(offer), entry};
      }
    }
    __builtin_prefetch(index_.labels.waypoints.data() + best.start_entry);
    __builtin_prefetch(index_.labels.waypoints.data() + best.goal_entry);
    for (const Corner corner : of_start) {
      for (std::uint32_t entry = corner.first_entry; entry < corner.end_entry; ++entry)
        offers[entries[entry].hub] = 0;
    }
    return best;
  }

  static void go_to(Cell cell, Stack<Cell>& way) {
    const Cell from = way.top();
    const Cell turn = turning_point<Count>(from, cell);
    way.push_if(turn != from && turn != cell, turn);
    way.push_if(cell != from, cell);
  }

  /// Goes up a hub's tree, from this entry's vertex.
  void climb(std::uint32_t entry, Stack<Cell>& way) const {
    const HubLabels::Waypoint* const trees = index_.labels.trees.data();
    for (std::uint32_t at = index_.labels.waypoints[entry];; at = trees[at].parent) {
      go_to({trees[at].row, trees[at].col}, way);
      if (trees[at].parent == at) return;
    }
  }

  [[nodiscard]] Path across(Cell from, Cell to) const {
    Stack<Cell> way(context_.scratch, Scratch::nth_frontier(0));
    way.push(from);
    go_to(to, way);
    return {way.items().begin(), way.items().end()};
  }

  /// Each half runs from its end, as only that way to a jump point is sure to be clear.
  [[nodiscard]] Path path_by(const Meeting& meeting) const {
    Stack<Cell> there(context_.scratch, Scratch::nth_frontier(0));
    Stack<Cell> back(context_.scratch, Scratch::nth_frontier(1));
    there.push(start_);
    back.push(goal_);
    if (meeting.lone) {
      go_to(*meeting.lone, there);
      go_to(*meeting.lone, back);
    } else {
      __builtin_prefetch(&index_.labels.trees[index_.labels.waypoints[meeting.goal_entry]]);
      climb(meeting.start_entry, there);
      climb(meeting.goal_entry, back);
    }
    Path path;
    path.reserve(there.size() + back.size() - 1);
    path.insert(path.end(), there.items().begin(), there.items().end());
    path.insert(path.end(), back.items().rbegin() + 1, back.items().rend());
    return path;
  }

  /// The ends and their corners count as visited, and a corner whose label is read as expanded.
  [[nodiscard]] Solution answer(Status status, Path path) const {
    std::uint64_t visited = start_ == goal_ ? 1 : 2;
    std::uint64_t expanded = 0;
    tell(Event::Kind::generate, start_, start_);
    if (start_ != goal_) tell(Event::Kind::generate, goal_, goal_);
    const auto corners = corners_.items();
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const Cell cell = corners[i].cell;
      const Cell end = i < near_start_ ? start_ : goal_;
      const auto earlier = corners.first(i < near_start_ ? 0 : near_start_);
      const bool is_new =
          cell != start_ && cell != goal_ &&
          std::ranges::count(earlier, corners[i].first_entry, &Corner::first_entry) == 0;
      if (cell == goal_) continue;
      if (expanded == context_.max_expanded) return {Status::gave_up, {}, {visited, expanded}};
      visited += is_new ? 1 : 0;
      ++expanded;
      if (is_new) tell(Event::Kind::generate, cell, end);
      tell(Event::Kind::expand, cell, end);
    }
    return {status, std::move(path), {visited, expanded}};
  }

  void tell(Event::Kind kind, Cell cell, Cell end) const {
    if (context_.trace == nullptr) [[likely]]
      return;
    Event event(cell, kind);
    if (cell != end) event.parent = end;
    event.g = Cost(length_across(end, cell, Moves{Count})).value();
    context_.trace->push_back(event);
  }

  Cell start_;
  Cell goal_;
  const Index& index_;
  const SearchContext& context_;
  /// Those of the start come first.
  Stack<Corner> corners_;
  std::size_t near_start_ = 0;
};

std::optional<double> Index::rough_cost(const Instance& query, Scratch& scratch) const {
  const SearchContext context{scratch};
  return query.moves.neighbours == Moves::four ? Query<4>(query, *this, context).cost()
                                               : Query<8>(query, *this, context).cost();
}

}  // namespace

SolverKind hub_labels() {
  const auto make = [](const Arguments& arguments) -> Solve {
    return
        [arguments, fallback = ch().make(arguments)](const Instance& maze, SearchContext context) {
          std::shared_ptr<const Prepared> own;
          if (context.prepared == nullptr)
            context.prepared = (own = prepare(*maze.grid, maze.moves, arguments)).get();
          if (typeid(*context.prepared) != typeid(Index)) return fallback(maze, context);
          const auto& index = static_cast<const Index&>(*context.prepared);
          return maze.moves.neighbours == Moves::four ? Query<4>(maze, index, context).solve()
                                                      : Query<8>(maze, index, context).solve();
        };
  };
  return {.name = "hub-labels",
          .summary = "labels on the corners of walls, prepared once a map; it needs no search",
          .counted = "corners",
          .with_four_moves = Promise::lowest_cost,
          .with_eight_moves = Promise::lowest_cost,
          .prepare = prepare,
          .make = make};
}

}  // namespace mazemark::solvers
