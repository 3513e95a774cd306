// A* (Hart, Nilsson and Raphael, 1968): take up cells in order of their cost from the start plus
// an estimate of the rest. With a weight on the estimate (Pohl, 1970), no cell is taken up twice.
#include <cmath>
#include <queue>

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
class TiedHeap {
 public:
  explicit TiedHeap(Ties rule) : rule_(rule) {}

  [[nodiscard]] bool empty() const { return entries_.empty(); }
  [[nodiscard]] std::size_t peak() const { return peak_; }

  void start(Node node, auto key) { push(node, key, decltype(key){0}); }
  void push(Node node, auto key, auto cost) {
    const Weight by_cost = rule_ == Ties::high_g ? ~key_of(cost) : key_of(cost);
    entries_.emplace(key_of(key), rule_ == Ties::cell ? index_of(node) : by_cost, --youth_, node);
    peak_ = std::max(peak_, entries_.size());
  }
  Node pop() {
    const Node node = std::get<Node>(entries_.top());
    entries_.pop();
    return node;
  }

 private:
  using Entry = std::tuple<Weight, Weight, std::uint32_t, Node>;
  Ties rule_;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> entries_;
  std::uint32_t youth_ = 0;
  std::size_t peak_ = 0;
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
  if (variant.weight == 1 && variant.ties == Ties::newest && is_tightest) {
    const auto estimate = [movement, goal = maze.goal](Cell cell) {
      return movement.distance(cell, goal);
    };
    return best_first<count>(maze, context, variant.order, observer, estimate, movement,
                             quickest_list);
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
    if (variant.ties == Ties::newest) return with(general_list);
    return with([rule = variant.ties](auto&&...) { return TiedHeap(rule); });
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
