// A* (Hart, Nilsson and Raphael, 1968): take up cells in order of their cost from the start plus
// an estimate of the rest. With a weight on the estimate (Pohl, 1970), no cell is taken up twice.
#include <cmath>

#include "mazemark/search/best_first.hpp"
#include "support/landmarks.hpp"

namespace mazemark::solvers {
namespace {

enum class Heuristic : std::uint8_t { tightest, zero, manhattan, octile, euclidean, landmarks };
enum class Ties : std::uint8_t { newest, high_g, low_g, cell };
const std::vector<std::string> heuristic_names{"tightest", "zero",      "manhattan",
                                               "octile",   "euclidean", "landmarks"};
const std::vector<std::string> tie_names{"newest", "high-g", "low-g", "cell"};

/// Of equal keys the rule decides, and then the newest leaves first.
template <class Amount>
class TiedQueue : public CalendarQueue<Amount, true> {
 public:
  TiedQueue(Scratch& scratch, Size grid, KeySpan span, Ties rule)
      : CalendarQueue<Amount, true>(scratch, grid, span), rule_(rule) {}

  void push_with_cost(Node node, Amount key, Amount cost) {
    const Weight by_cost = rule_ == Ties::high_g ? ~key_of(cost) : key_of(cost);
    this->push(node, key, rule_ == Ties::cell ? index_of(node) : by_cost);
  }

 private:
  Ties rule_;
};

/// Where all keys are whole numbers of moves, a tie can be a fraction of a move in the key itself.
/// That spreads equal keys over the lists of the queue.
class FractionQueue : public CalendarQueue<Weight> {
 public:
  FractionQueue(Scratch& scratch, Size grid, Ties rule)
      : CalendarQueue(scratch, grid, {3.0 * straight_weight, straight_weight}),
        rule_(rule),
        farthest_(grid.width + grid.height),
        step_(straight_weight / (rule == Ties::cell ? Numbering(grid).limit() : farthest_ + 1)) {}

  static bool takes(const Instance& maze) {
    return maze.has_unit_costs() && Numbering(maze.grid->size()).limit() < straight_weight;
  }

  void push_with_cost(Node node, Weight key, Weight cost) {
    const Weight moves_left = (key - cost) / straight_weight;
    const Weight by_cost = rule_ == Ties::high_g ? moves_left : farthest_ - moves_left;
    push(node, key + step_ * (rule_ == Ties::cell ? index_of(node) : by_cost));
  }

 private:
  Ties rule_;
  Weight farthest_;
  Weight step_;
};

struct Variant {
  explicit Variant(const Arguments& arguments)
      : order(order_in(arguments)),
        weight(arguments.number("weight")),
        heuristic(static_cast<Heuristic>(
            parse_name(arguments.text("heuristic"), "heuristic", heuristic_names))),
        ties(static_cast<Ties>(parse_name(arguments.text("ties"), "ties", tie_names))) {}

  Order order;
  double weight;
  Heuristic heuristic;
  Ties ties;
};

/// These three take no notice of the rules.
Weight fixed_distance(Heuristic heuristic, Cell from, Cell to) {
  if (heuristic == Heuristic::manhattan) return open_distance<4>(from, to);
  if (heuristic == Heuristic::octile) return open_distance<8>(from, to);
  const double rows = to.row - from.row;
  const double cols = to.col - from.col;
  // The unit is a little short, so that rounding never makes a move seem to gain more than it
  // costs.
  return static_cast<Weight>(std::sqrt(rows * rows + cols * cols) * (straight_weight - 2));
}

template <class Policy>
typename Policy::Amount distance(Heuristic heuristic, const Policy& movement, Cell from, Cell to) {
  if (heuristic == Heuristic::zero) return 0;
  if (heuristic == Heuristic::tightest || heuristic == Heuristic::landmarks)
    return movement.distance(from, to);
  const Weight length = fixed_distance(heuristic, from, to);
  if constexpr (requires { movement.terrain(); }) {
    return static_cast<double>(length) / straight_weight * movement.terrain().least();
  } else {
    return length;
  }
}

/// The weight is rounded down to a binary fraction, so that equal distances stay equal.
class Scaling {
 public:
  explicit Scaling(double weight) : weight_(static_cast<Weight>(std::ldexp(weight, places))) {}

  Weight operator()(Weight estimate) const {
    return static_cast<Weight>(__uint128_t{estimate} * weight_ >> places);
  }
  double operator()(double estimate) const {
    return estimate * (static_cast<double>(weight_) / (1U << places));
  }

 private:
  static constexpr unsigned places = 30;
  Weight weight_;
};

template <class Policy, class Observer>
Solution search(const Instance& maze, const SearchContext& context, const Variant& variant,
                Policy movement, Observer observer) {
  constexpr unsigned count = Policy::value;
  const Heuristic heuristic = variant.heuristic;
  const bool is_tightest =
      heuristic == Heuristic::tightest ||
      (count == 4 ? heuristic == Heuristic::manhattan
                  : heuristic == Heuristic::octile && !maze.moves.has_unit_lengths());
  if (variant.weight == 1 && is_tightest) {
    const auto with = [&](auto make_list) {
      const auto estimate = [movement, goal = maze.goal](Cell cell) {
        return movement.distance(cell, goal);
      };
      return best_first<count>(maze, context, variant.order, observer, estimate, movement,
                               make_list);
    };
    if (variant.ties == Ties::newest) return with(quickest_list);
    if constexpr (std::is_integral_v<typename Policy::Amount> && !Observer::is_watching) {
      if (FractionQueue::takes(maze))
        return with([&](Scratch& scratch, Size grid, auto) {
          return FractionQueue(scratch, grid, variant.ties);
        });
    }
  }

  using Marks = Landmarks<typename Policy::Amount>;
  std::optional<typename Marks::Estimate> landmarks;
  if (heuristic == Heuristic::landmarks)
    landmarks.emplace(static_cast<const Marks&>(*context.prepared), maze.start, maze.goal);
  const auto from = [&](const Instance& ends, Policy way) {
    const auto estimate = [heuristic, way, landmarks, goal = ends.goal,
                           scaled = Scaling(variant.weight)](Cell cell) {
      const auto open = distance(heuristic, way, cell, goal);
      return scaled(landmarks ? std::max(open, (*landmarks)(cell)) : open);
    };
    const auto with = [&](auto make_list) {
      return best_first<count>(ends, context, variant.order, observer, estimate, way, make_list);
    };
    using Amount = typename Policy::Amount;
    // An estimate that is too high acts as a weight does.
    const bool is_too_high = count == 8 && heuristic == Heuristic::manhattan;
    const KeySpan span = keys_of(way, maze.grid->size(), variant.weight * (is_too_high ? 1.5 : 1));
    if (variant.ties == Ties::newest)
      return with([&](Scratch& scratch, Size grid, auto) {
        return CalendarQueue<Amount>(scratch, grid, span);
      });
    return with([&](Scratch& scratch, Size grid, auto) {
      return TiedQueue<Amount>(scratch, grid, span, variant.ties);
    });
  };
  if (!landmarks || !landmarks->is_backward()) return from(maze, movement);
  Solution solution = from({maze.grid, maze.goal, maze.start, maze.moves}, movement.reversed());
  std::ranges::reverse(solution.path);
  context.scratch.proof = nullptr;  // It would count from the wrong end.
  return solution;
}

double bound(const Arguments& arguments, Rules rules) {
  const Variant variant(arguments);
  if (variant.heuristic == Heuristic::zero) return 1;
  // An estimate is too high if it is for one diagonal step, and it then promises nothing.
  const bool is_admissible = with_movement(rules, [&](auto movement) {
    const Cell corner = steps[down_right];
    return distance(variant.heuristic, movement, {}, corner) <= movement.distance({}, corner);
  });
  return is_admissible ? variant.weight : no_bound;
}

}  // namespace

SolverKind astar() {
  const auto weight = [](std::string_view text) {
    return fmt::format("{}", parse_real(text, "weight", 1, 1000));
  };
  return {.name = "astar",
          .summary = "A*: the cell on the cheapest conceivable path first",
          .parameters = {order_parameter(),
                         {"weight", "1",
                          "on the heuristic; a path costs at most this times the lowest", weight},
                         choice_parameter("heuristic", heuristic_names, "the estimate"),
                         choice_parameter("ties", tie_names, "which of equal keys goes first")},
          .frontier = Frontier::heap_by_f,
          .with_any_rules = Promise::lowest_cost,
          .with_terrain = Promise::lowest_cost,
          .bound = bound,
          .prepare = [](const Grid& grid, Rules rules,
                        const Arguments&) { return prepare_landmarks(grid, rules); },
          .needs_preparing =
              [](const Arguments& arguments) { return arguments.text("heuristic") == "landmarks"; },
          .make = [](const Arguments& arguments) -> Solve {
            return
                [variant = Variant(arguments)](const Instance& maze, const SearchContext& context) {
                  return weighted(maze, context, [&](auto movement, auto observer) {
                    return search(maze, context, variant, movement, observer);
                  });
                };
          }};
}

}  // namespace mazemark::solvers
