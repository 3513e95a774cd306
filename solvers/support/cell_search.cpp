#include "cell_search.hpp"

#include <cmath>

#include "mazemark/search/best_first.hpp"

namespace mazemark::solvers {
namespace {

/// With more, a thin frontier would spend its time passing empty ones.
constexpr double most_buckets = 512;

/// A bucket's width is a power of two, so that no cost is rounded into the wrong one.
double buckets_a_cost(const Terrain& terrain) {
  return std::ldexp(1, -std::ilogb(terrain.least()));
}

double buckets_needed(const Terrain& terrain) {
  return terrain.most() * buckets_a_cost(terrain) + 2;
}

/// Under `cut=always`, the inner loop needs no test of corners.
struct AnyCorner : DirectionCount<8> {
  static bool allows(const SearchGrid& /*grid*/, Node /*from*/, Direction /*move*/) { return true; }
};

}  // namespace

bool CellSearch::takes(const Instance& maze) {
  return maze.grid->terrain() != nullptr && maze.moves.has_unit_lengths() &&
         maze.moves.step == Rules::Step::enter &&
         buckets_needed(*maze.grid->terrain()) <= most_buckets;
}

/// The dearest comes first, and of equals the oldest, so the bucket is taken up from its end.
std::span<const CellSearch::Arrival> CellSearch::sorted(Bucket& bucket, double per_cost) {
  constexpr std::uint32_t most_inserted = 16;
  const auto is_dearer = [](const Arrival& a, const Arrival& b) { return a.cost > b.cost; };
  if (std::ranges::is_sorted(bucket, is_dearer)) return bucket;

  // A counting sort by the cost's place in its bucket leaves little for an insertion sort to do.
  const auto count = static_cast<double>(2 * bucket.size());
  const auto top = static_cast<double>(static_cast<std::int64_t>(bucket[0].cost * per_cost) + 1);
  const auto place_of = [&](const Arrival& arrival) {
    return static_cast<std::uint32_t>((top - arrival.cost * per_cost) * count);
  };
  places_.assign(2 * bucket.size() + 1, 0);
  for (const Arrival& arrival : bucket) ++places_[place_of(arrival)];
  std::uint32_t before = 0;
  std::uint32_t crowd = 0;
  for (std::uint32_t& place : places_) {
    crowd = std::max(crowd, place);
    before += std::exchange(place, before);
  }
  if (in_order_.size() < bucket.size()) in_order_.resize(2 * bucket.size());
  const std::span result(in_order_.data(), bucket.size());
  for (const Arrival& arrival : bucket) result[places_[place_of(arrival)]++] = arrival;

  if (crowd > most_inserted && !std::ranges::is_sorted(result, is_dearer))
    std::ranges::stable_sort(result, is_dearer);
  for (std::size_t i = 1; i < result.size(); ++i) {
    for (std::size_t at = i; at > 0 && is_dearer(result[at], result[at - 1]); --at)
      std::swap(result[at], result[at - 1]);
  }
  return result;
}

template <class Policy>
[[gnu::noinline]] Solution CellSearch::search(const Instance& maze, const SearchContext& context,
                                              const Order& order, Policy movement) {
  const Terrain& terrain = *maze.grid->terrain();
  const double per_cost = buckets_a_cost(terrain);
  const std::size_t mask = std::bit_ceil(static_cast<std::size_t>(buckets_needed(terrain))) - 1;
  ring_.resize(mask + 1);
  for (Bucket& bucket : ring_) bucket.clear();
  SearchGrid grid(*maze.grid, context.scratch);
  auto* const costs = context.scratch.get<double>(Scratch::Use::costs, grid.limit());
  const auto moves = moves_on<Policy::value>(grid, order);
  const Node start = grid.node(maze.start);
  const Node goal = grid.node(maze.goal);
  const std::uint64_t budget = context.max_expanded;
  std::uint64_t visited = 1;
  std::uint64_t expanded = 0;
  std::uint64_t peak = 1;

  grid.mark(start);
  ring_[0].push_back({start, 0});
  for (std::size_t current = 0; expanded < visited; ++current) {
    while (ring_[current & mask].empty()) ++current;
    const auto bucket = sorted(ring_[current & mask], per_cost);
    if (arrivals_.size() <= moves.size() * bucket.size())
      arrivals_.resize(2 * moves.size() * bucket.size());
    Arrival* const arrivals = arrivals_.data();
    std::size_t count = 0;
    for (std::size_t i = bucket.size(); i-- > 0; ++expanded) {
      const auto [node, cost] = bucket[i];
      if (node == goal) {
        leave_proof(context.scratch, grid, costs, cost, [](Cell) { return 0.0; });
        return {Status::found,
                grid.path_between(start, goal, context.scratch),
                {visited + count, expanded, peak}};
      }
      if (expanded == budget) return {Status::gave_up, {}, {visited + count, expanded, peak}};
      costs[index_of(node)] = cost;
      grid.flag(node);
      for (const auto [direction, offset] : moves) {
        arrivals[count] = {node + offset, cost};
        count += static_cast<std::size_t>(
            grid.try_mark(node + offset, direction, movement.allows(grid, node, direction)));
      }
      peak = std::max(peak, visited + count - expanded - 1);
    }
    ring_[current & mask].clear();
    visited += count;
    // In a loop of their own, the reads of the terrain overlap.
    for (auto& [node, cost] : std::span(arrivals, count)) cost += terrain.at(grid.cell(node));
    for (const Arrival& arrival : std::span(arrivals, count))
      ring_[static_cast<std::int64_t>(arrival.cost * per_cost) & mask].push_back(arrival);
  }
  return {Status::no_path, {}, {visited, expanded, peak}};
}

Solution CellSearch::operator()(const Instance& maze, const SearchContext& context,
                                const Order& order) {
  if (maze.moves.cut == Rules::Cut::always) return search(maze, context, order, AnyCorner());
  return with_movement(maze.moves,
                       [&](auto movement) { return search(maze, context, order, movement); });
}

}  // namespace mazemark::solvers
