// A* (Hart, Nilsson and Raphael, 1968): take up cells in order of their cost from the start plus
// an estimate of the rest. With a weight on the estimate (Pohl, 1970), no cell is taken up twice.
#include <cmath>
#include <queue>

#include "mazemark/search/best_first.hpp"
#include "mazemark/search/rising_queue.hpp"

namespace mazemark::solvers {
namespace {

enum class Heuristic : std::uint8_t { tightest, zero, manhattan, octile, euclidean };
enum class Ties : std::uint8_t { newest, high_g, low_g, cell };
const std::vector<std::string> heuristic_names{"tightest", "zero", "manhattan", "octile",
                                               "euclidean"};
const std::vector<std::string> tie_names{"newest", "high-g", "low-g", "cell"};

/// Of equal keys the rule decides, and then the newest leaves first.
template <Ties Rule>
class TiedHeap {
 public:
  explicit TiedHeap(Scratch& /*scratch*/) {}

  [[nodiscard]] bool empty() const { return entries_.empty(); }
  [[nodiscard]] std::size_t peak() const { return peak_; }

  void start(Node node, Weight key) { push(node, key, 0); }
  void push(Node node, Weight key, Weight cost) {
    const Weight by_cost = Rule == Ties::high_g ? ~cost : cost;
    entries_.emplace(key, Rule == Ties::cell ? index_of(node) : by_cost, --youth_, node);
    peak_ = std::max(peak_, entries_.size());
  }
  Node pop() {
    const Node node = std::get<Node>(entries_.top());
    entries_.pop();
    return node;
  }

 private:
  using Entry = std::tuple<Weight, Weight, std::uint32_t, Node>;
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

Weight distance(Heuristic heuristic, auto movement, Cell from, Cell to) {
  if (heuristic == Heuristic::tightest) return movement.distance(from, to);
  if (heuristic == Heuristic::manhattan) return open_distance<4>(from, to);
  if (heuristic == Heuristic::octile) return open_distance<8>(from, to);
  if (heuristic == Heuristic::zero) return 0;
  const double rows = to.row - from.row;
  const double cols = to.col - from.col;
  // The unit is a little short, so that rounding never makes a move seem to gain more than it
  // costs.
  return static_cast<Weight>(std::sqrt(rows * rows + cols * cols) * (straight_weight - 2));
}

template <unsigned Count, bool IsPlain, class Observer>
Solution search(const Instance& maze, const SearchContext& context, const Variant& variant,
                Movement<Count, IsPlain> movement, Observer observer) {
  const Heuristic heuristic = variant.heuristic;
  const bool is_tightest =
      heuristic == Heuristic::tightest ||
      (Count == 4 ? heuristic == Heuristic::manhattan
                  : heuristic == Heuristic::octile && !maze.moves.has_unit_costs());
  const auto with = [&]<class OpenList>(std::type_identity<OpenList>, auto estimate) {
    return best_first<Count, OpenList>(maze, context, variant.order, observer, estimate, movement);
  };
  if (variant.weight == 1 && variant.ties == Ties::newest && is_tightest) {
    return with(std::type_identity<RisingQueue>(),
                [movement, goal = maze.goal](Cell cell) { return movement.distance(cell, goal); });
  }
  // The weight is rounded down to a binary fraction, so that equal distances stay equal.
  constexpr unsigned places = 30;
  const auto estimate = [heuristic, movement, goal = maze.goal,
                         weight =
                             static_cast<Weight>(std::ldexp(variant.weight, places))](Cell cell) {
    return static_cast<Weight>(__uint128_t{distance(heuristic, movement, cell, goal)} * weight >>
                               places);
  };
  switch (variant.ties) {
    case Ties::high_g:
      return with(std::type_identity<TiedHeap<Ties::high_g>>(), estimate);
    case Ties::low_g:
      return with(std::type_identity<TiedHeap<Ties::low_g>>(), estimate);
    case Ties::cell:
      return with(std::type_identity<TiedHeap<Ties::cell>>(), estimate);
    default:
      return with(std::type_identity<Heap>(), estimate);
  }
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
          .bound = bound,
          .make = [](const Arguments& arguments) -> Solve {
            return
                [variant = Variant(arguments)](const Instance& maze, const SearchContext& context) {
                  return specialised(maze, context, [&](auto movement, auto observer) {
                    return search(maze, context, variant, movement, observer);
                  });
                };
          }};
}

}  // namespace mazemark::solvers
