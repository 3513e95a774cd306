#include "landmarks.hpp"

#include "mazemark/regions.hpp"
#include "mazemark/search/best_first.hpp"

namespace mazemark::solvers {
namespace {

constexpr std::uint64_t most_fields = 16;
constexpr std::uint64_t most_field_bytes = 1U << 30U;

/// Weighs each move as if it were made the other way, so that a search finds the costs to its
/// start.
template <class Policy>
struct Reversible : Policy {
  bool is_reversed;

  [[nodiscard]] auto weight(Cell from, Direction move) const {
    return is_reversed ? Policy::weight(from + steps[move], opposite(move))
                       : Policy::weight(from, move);
  }
};

template <class Number, class Policy>
std::vector<Number> field_around(Cell landmark, const Grid& grid, Reversible<Policy> movement,
                                 Scratch& scratch) {
  struct Recorder : Unobserved {
    void expand(Cell cell) const {
      field[static_cast<std::size_t>(cell.row) * width + cell.col] =
          static_cast<Number>(costs[index_of(numbering.node(cell))]);
    }
    Number* field;
    int width;
    Numbering numbering;
    const typename Policy::Amount* costs;
  };
  using Amount = typename Policy::Amount;
  std::vector<Number> field(grid.size().cells());
  const Numbering numbering(grid.size());
  const Recorder recorder{{},
                          field.data(),
                          grid.width(),
                          numbering,
                          scratch.get<Amount>(Scratch::Use::costs, numbering.limit())};
  // No search reaches a goal outside the grid.
  const Instance everywhere{{std::shared_ptr<const Grid>(), &grid}, landmark, {-1, 0}};
  best_first<Policy::value>(
      everywhere, {scratch}, default_order, recorder, [](Cell) { return Amount{0}; }, movement,
      quickest_list);
  return field;
}

}  // namespace

template <class Amount>
Landmarks<Amount>::Landmarks(const Grid& grid, Rules rules)
    : width_(grid.width()),
      is_symmetric_(grid.terrain() == nullptr || rules.step != Rules::Step::enter) {
  Scratch scratch;
  const auto field_of = [&](Cell landmark, bool is_reversed) {
    const auto spread = [&]<class Policy>(Policy movement) {
      return field_around<Signed, Policy>(landmark, grid, {movement, is_reversed}, scratch);
    };
    if constexpr (std::is_integral_v<Amount>) {
      return with_movement(rules, spread);
    } else {
      return with_terrain_movement(grid, rules, spread);
    }
  };

  // Each landmark is the cell of the largest region that lies farthest from those before it.
  const std::uint64_t count = std::clamp<std::uint64_t>(
      most_field_bytes / sizeof(Signed) / grid.size().cells(), 1, most_fields);
  std::vector<Signed> nearest = field_of(largest_region(grid).nth_open(0), false);
  while (fields_.size() < count) {
    const auto farthest = std::ranges::max_element(nearest);
    if (*farthest == 0) break;
    const auto [row, col] = std::div(static_cast<int>(farthest - nearest.begin()), grid.width());
    fields_.push_back(field_of({row, col}, false));
    if (fields_.size() == 1) nearest = fields_.back();
    std::ranges::transform(nearest, fields_.back(), nearest.begin(), std::ranges::min);
    if (!is_symmetric_) fields_.push_back(field_of({row, col}, true));
  }
  if (fields_.empty()) fields_.push_back(std::move(nearest));

  if constexpr (std::is_floating_point_v<Amount>) {
    // The difference of two larger costs could be too high by more than the checker allows.
    const double highest = 0x1p19 * grid.terrain()->least();
    for (auto& field : fields_) {
      for (double& cost : field) cost = std::min(cost, highest);
    }
  }
}

template <class Amount>
Landmarks<Amount>::Estimate::Estimate(const Landmarks& landmarks, Cell start, Cell goal)
    : width_(landmarks.width_) {
  const auto place_of = [&](Cell cell) { return cell.row * width_ + cell.col; };
  std::vector<Bound> all;
  for (const auto& field : landmarks.fields_) {
    const Signed at_goal = field[place_of(goal)];
    const bool is_behind =
        landmarks.is_symmetric_ ? field[place_of(start)] <= at_goal : all.size() % 2 == 0;
    all.push_back({field.data(), at_goal, static_cast<Signed>(is_behind ? 1 : -1)});
  }
  std::ranges::stable_sort(all, std::greater(),
                           [&](const Bound& bound) { return bound.at(place_of(start)); });
  for (std::size_t i = 0; i < bounds_.size(); ++i) bounds_[i] = all[i % all.size()];
}

template class Landmarks<Weight>;
template class Landmarks<double>;

std::shared_ptr<const Prepared> prepare_landmarks(const Grid& grid, Rules rules) {
  if (grid.terrain() == nullptr) return std::make_shared<const Landmarks<Weight>>(grid, rules);
  return std::make_shared<const Landmarks<double>>(grid, rules);
}

}  // namespace mazemark::solvers
