#include "mazemark/goal_field.hpp"

#include <cmath>
#include <cstring>
#include <queue>

#include "flood.hpp"
#include "mazemark/checker.hpp"
#include "mazemark/errors.hpp"
#include "step_cost.hpp"
#include "terrain_flood.hpp"

namespace mazemark {
namespace {

constexpr double tie_share = 1e-7;

/// A queue that gives the cell with the highest cost first.
class DearestFirst {
 public:
  explicit DearestFirst(const GoalField& field) : field_(field) {}

  [[nodiscard]] bool empty() const { return cells_.empty(); }
  [[nodiscard]] Cell front() const { return cells_.top().second; }
  void push(Cell cell) { cells_.emplace(field_.cost_from(cell)->value(), cell); }
  void pop() { cells_.pop(); }

 private:
  const GoalField& field_;
  std::priority_queue<std::pair<double, Cell>> cells_;
};

}  // namespace

GoalField::GoalField(Instance instance, std::span<const Cell> goals, Extent extent)
    : instance_(std::move(instance)), stride_(instance_.grid->width() + 1) {
  const Grid& grid = *instance_.grid;
  if (grid.terrain() != nullptr) {
    stride_ = grid.terrain()->stride();
    costs_ = flood_terrain(instance_, goals,
                           extent == Extent::whole ? std::nullopt : std::optional(no_bound));
    rounding_ = can_sums_drift(instance_) ? 1e-11 : 0;
    return;
  }
  lengths_.assign(index_of({grid.height(), grid.width()}) + 1, unreached);
  const Cell last = extent == Extent::whole ? Cell{-1, -1} : instance_.start;
  const auto go_on = [first = &lengths_[index_of({0, 0})], stride = stride_, last](Cell cell,
                                                                                   Length length) {
    first[cell.row * stride + cell.col] = length;
    return cell != last;
  };
  flood(grid, instance_.moves, goals, go_on, [](Cell, Length) { return true; });
}

std::optional<Cost> GoalField::cost_from(Cell cell) const {
  if (lengths_.empty()) {
    const double cost = costs_[index_of(cell)];
    return std::isinf(cost) ? std::nullopt : std::optional(Cost(cost));
  }
  const Length length = lengths_[index_of(cell)];
  return length == unreached ? std::nullopt : std::optional<Cost>(length);
}

bool GoalField::is_optimal(Cell cell, Direction move) const {
  const Rules rules = instance_.moves;
  const bool gets_nearer = lengths_.empty()
                               ? is_optimal_on_terrain(cell, move)
                               : lengths_[index_of(cell + steps[move])] + rules.length_of(move) ==
                                     lengths_[index_of(cell)];
  return gets_nearer && clears_corners(rules, *instance_.grid, cell, steps[move]);
}

bool GoalField::is_optimal_on_terrain(Cell cell, Direction move) const {
  const double own = costs_[index_of(cell)];
  const double onward = costs_[index_of(cell + steps[move])];
  if (onward < 0 || onward >= own || own == Terrain::wall) return false;
  // The second limit keeps a whole path of such ties from adding up to a detour.
  const double step = step_cost(instance_, cell, move);
  return onward + step <= own + std::min(own * rounding_, step * tie_share);
}

/// It has a bit for each of the first four places of the order.
unsigned GoalField::optimal_straight_moves(Cell cell, const Order& order) const {
  unsigned optimal = 0;
  if (lengths_.empty()) {
    for (unsigned i = 0; i < 4; ++i)
      optimal |= static_cast<unsigned>(is_optimal_on_terrain(cell, order[i])) << i;
    return optimal;
  }
  // Which way a maze turns cannot be foreseen, so the moves are tried without a branch.
  const Length* const own = &lengths_[index_of(cell)];
  for (unsigned i = 0; i < 4; ++i) {
    const Length beside =
        own[steps[order[i]].row * static_cast<int>(stride_) + steps[order[i]].col];
    optimal |= static_cast<unsigned>(std::bit_cast<std::uint64_t>(beside + Length{1, 0}) ==
                                     std::bit_cast<std::uint64_t>(*own))
               << i;
  }
  return optimal;
}

unsigned GoalField::optimal_moves(Cell cell) const {
  unsigned optimal = optimal_straight_moves(cell, default_order);
  for (Direction move = 4; move < direction_count(instance_.moves); ++move)
    optimal |= static_cast<unsigned>(is_optimal(cell, move)) << move;
  return optimal;
}

void GoalField::write_optimal_moves(bool* out) const {
  const auto [width, height] = instance_.grid->size();
  const unsigned count = direction_count(instance_.moves);
  for (int row = 0; row < height; ++row, out += std::size_t{count} * width) {
    if (count > 4 || lengths_.empty()) {
      for (int col = 0; col < width; ++col) {
        const unsigned optimal = optimal_moves({row, col});
        for (Direction move = 0; move < count; ++move)
          out[count * col + move] = (optimal >> move & 1U) != 0;
      }
      continue;
    }
    // The compiler can do this for many cells at once.
    const Length* const own = &lengths_[index_of({row, 0})];
    const auto stride = static_cast<std::ptrdiff_t>(stride_);
    for (std::ptrdiff_t col = 0; col < width; ++col) {
      std::uint32_t flags = 0;
      for (Direction move = 0; move < 4; ++move) {
        const Length beside = own[col + steps[move].row * stride + steps[move].col];
        flags |= static_cast<std::uint32_t>(beside.straight + 1 == own[col].straight) << 8 * move;
      }
      std::memcpy(out + 4 * col, &flags, sizeof flags);
    }
  }
}

Path GoalField::path(const Order& order) const {
  if (!cost_from(instance_.start)) return {};
  Path path;
  if (!lengths_.empty())
    path.reserve(static_cast<std::size_t>(cost_from(instance_.start)->value()) + 1);
  path.push_back(instance_.start);
  for (Cell here = instance_.start; here != instance_.goal; path.push_back(here)) {
    unsigned first = std::countr_zero(optimal_straight_moves(here, order) | 1U << 4U);
    while (first >= 4 && !is_optimal(here, order.at(first))) ++first;
    here = here + steps[order[first]];
  }
  return path;
}

/// The queue must give each cell after all those that lead to it.
template <class Queue>
double GoalField::count_paths(Queue cells) const {
  std::vector<double> ways(lengths_.size() + costs_.size());
  ways[index_of(instance_.start)] = 1;
  for (cells.push(instance_.start); !cells.empty();) {
    const Cell here = cells.front();
    cells.pop();
    for (Direction move = 0; move < direction_count(instance_.moves); ++move) {
      if (!is_optimal(here, move)) continue;
      double& onward = ways[index_of(here + steps[move])];
      if (onward == 0) cells.push(here + steps[move]);
      onward += ways[index_of(here)];
    }
  }
  return ways[index_of(instance_.goal)];
}

double GoalField::path_count() const {
  if (!cost_from(instance_.start)) return 0;
  // On flat ground, all shortest paths to a cell have as many moves.
  return lengths_.empty() ? count_paths(DearestFirst(*this)) : count_paths(std::queue<Cell>());
}

Path shortest_path(const Instance& maze, const Order& order) {
  const GoalField field(maze, GoalField::Extent::as_far_as_start);
  Path path = field.path(order);
  const Verdict verdict = check_bound(field.cost_from(maze.start), check_walk(maze, path), maze,
                                      can_sums_drift(maze) ? 1 + 2 * tie_share : 1);
  if (is_failure(verdict.status))
    throw WorkError("a shortest path failed the check: {}", verdict.reason);
  return path;
}

}  // namespace mazemark
