#include "mazemark/scenario.hpp"

#include <bit>
#include <cmath>

#include "mazemark/checker.hpp"
#include "mazemark/random.hpp"
#include "mazemark/solver.hpp"

namespace mazemark {
namespace {

constexpr std::size_t queries_a_bucket = 10;
constexpr double bucket_width = 4;

/// Draws open cells, each as likely as any other.
class OpenCells {
 public:
  explicit OpenCells(const Grid& grid) : grid_(grid) {
    std::uint32_t count = 0;
    for (int row = 0; row < grid.height(); ++row) {
      for (const std::uint64_t word : grid.row(row)) ends_.push_back(count += std::popcount(word));
    }
  }

  Cell draw(Random& random) const {
    const std::uint32_t number = random.below(ends_.back());
    const auto end = std::ranges::upper_bound(ends_, number);
    const auto [row, word] =
        std::div(static_cast<int>(end - ends_.begin()), static_cast<int>(grid_.row(0).size()));
    std::uint64_t bits = grid_.row(row)[word];
    for (std::uint32_t later = number + 1; later < *end; ++later) bits &= bits - 1;
    return {row, 64 * word + std::countr_zero(bits)};
  }

 private:
  const Grid& grid_;
  /// These count the open cells up to the end of each word.
  std::vector<std::uint32_t> ends_;
};

/// Few pairs of a large map are near each other, so the goal is drawn within a random reach.
Cell goal_near(Cell start, Size size, Random& random) {
  const auto scales = std::bit_width(static_cast<unsigned>(std::max(size.width, size.height)));
  const int reach = 2 << random.below(scales);
  const auto offset = [&] { return static_cast<int>(random.below(2 * reach + 1)) - reach; };
  return start + Cell{offset(), offset()};
}

}  // namespace

std::vector<DrawnQuery> draw_scenario(const std::shared_ptr<const Grid>& grid, std::uint64_t seed,
                                      const std::stop_token& stop) {
  constexpr int most_misses = 20'000;
  const auto solver = builtin_solvers().choose("hub-labels");
  const auto index = solver.kind.prepare(*grid, Moves::eight, solver.arguments);
  const Solve solve = solver.make();
  const OpenCells cells(*grid);
  Scratch scratch;
  Random random(seed);
  Grid starts(grid->size());
  Grid goals(grid->size());
  std::vector<std::vector<DrawnQuery>> buckets;
  const auto bucket_of = [&](double cost) -> auto& {
    const auto bucket = static_cast<std::size_t>(cost / bucket_width);
    buckets.resize(std::max(buckets.size(), bucket + 1));
    return buckets[bucket];
  };
  for (int misses = 0; misses < most_misses; ++misses) {
    if (stop.stop_requested()) throw Stopped();
    const Cell start = cells.draw(random);
    const Cell goal = random.coin() ? cells.draw(random) : goal_near(start, grid->size(), random);
    if (start == goal || !grid->is_open(goal) || starts.is_open(start) || goals.is_open(goal))
      continue;
    const Instance query{grid, start, goal, Moves::eight};
    // Nearly every draw falls in a full bucket, and is spared the time of its path.
    const double rough = index->rough_cost(query, scratch).value();
    if (std::isinf(rough) || bucket_of(rough).size() == queries_a_bucket) continue;
    const auto cost =
        check_legality(query, solve(query, {scratch, no_limit, nullptr, index.get()})).cost;
    if (!cost || bucket_of(cost->value()).size() == queries_a_bucket) continue;
    bucket_of(cost->value()).push_back({query, *cost});
    starts.open(start);
    goals.open(goal);
    misses = 0;
  }

  std::vector<DrawnQuery> queries;
  for (const auto& bucket : buckets) {
    if (bucket.size() < queries_a_bucket) break;
    queries.insert(queries.end(), bucket.begin(), bucket.end());
  }
  if (queries.empty())
    throw InputError(
        "the maze is too small: it does not give ten different queries that cost under 4");
  return queries;
}

}  // namespace mazemark
