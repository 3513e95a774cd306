#include "landmarks.hpp"

#include "mazemark/regions.hpp"
#include "mazemark/search/best_first.hpp"

namespace mazemark::solvers {
namespace {

constexpr std::uint64_t most_fields = 32;
constexpr std::uint64_t most_field_bytes = 1U << 30U;

template <class Number, class Policy>
std::vector<Number> field_around(Cell landmark, const Grid& grid, Policy movement,
                                 Scratch& scratch) {
  using Amount = typename Policy::Amount;
  // No search reaches a goal outside the grid.
  const Instance everywhere{{std::shared_ptr<const Grid>(), &grid}, landmark, {-1, 0}};
  std::vector<Number> field(grid.size().cells());
  struct Recorder : Unobserved {
    void expand(Cell cell) const {
      field[cell.row * width + cell.col] =
          static_cast<Number>(costs[index_of(numbering.node(cell))]);
    }
    Number* field;
    std::size_t width;
    Numbering numbering;
    const Amount* costs;
  };
  const Numbering numbering(grid.size());
  const Recorder recorder{{},
                          field.data(),
                          static_cast<std::size_t>(grid.width()),
                          numbering,
                          scratch.get<Amount>(Scratch::Use::costs, numbering.limit())};
  best_first<Policy::value>(
      everywhere, {scratch}, default_order, recorder, [](Cell) { return Amount{0}; }, movement,
      quickest_list);
  return field;
}

/// Gives the first and the last open cell of each row and of each column.
std::vector<Cell> outline_of(const Grid& region) {
  std::vector<Cell> cells;
  const auto add_first_open = [&](Cell cell, Direction inward) {
    while (region.contains(cell) && !region.is_open(cell)) cell = cell + steps[inward];
    if (region.is_open(cell)) cells.push_back(cell);
  };
  for (int row = 0; row < region.height(); ++row) {
    add_first_open({row, 0}, right);
    add_first_open({row, region.width() - 1}, left);
  }
  for (int col = 0; col < region.width(); ++col) {
    add_first_open({0, col}, down);
    add_first_open({region.height() - 1, col}, up);
  }
  return cells;
}

}  // namespace

template <class Amount>
Landmarks<Amount>::Landmarks(const Grid& grid, Rules rules) : width_(grid.width()) {
  Scratch scratch;
  const auto field_of = [&](Cell landmark, bool is_to_it) {
    const auto spread = [&](auto movement) {
      return field_around<Signed>(landmark, grid, is_to_it ? movement.reversed() : movement,
                                  scratch);
    };
    if constexpr (std::is_integral_v<Amount>) {
      return with_movement(rules, spread);
    } else {
      // The difference of two larger costs could be too high by more than the checker allows.
      const double highest = 0x1p19 * grid.terrain()->least();
      Field field = with_terrain_movement(grid, rules, spread);
      for (double& cost : field) cost = std::min(cost, highest);
      return field;
    }
  };

  // Landmarks on the outline lie beyond the most goals. Each is the farthest from those before it.
  const std::vector<Cell> outline = outline_of(largest_region(grid));
  std::vector<Signed> nearest(outline.size(), std::numeric_limits<Signed>::max());
  const std::uint64_t count =
      std::min(most_fields, most_field_bytes / sizeof(Signed) / grid.size().cells());
  auto farthest = nearest.begin();
  do {
    const Cell landmark = outline[farthest - nearest.begin()];
    from_.push_back(field_of(landmark, false));
    if (grid.terrain() != nullptr && rules.step == Rules::Step::enter)
      to_.push_back(field_of(landmark, true));
    for (std::size_t i = 0; i < outline.size(); ++i)
      nearest[i] = std::min(nearest[i], from_.back()[outline[i].row * width_ + outline[i].col]);
    farthest = std::ranges::max_element(nearest);
  } while (from_.size() + to_.size() < count && *farthest > 0);
}

template <class Amount>
Landmarks<Amount>::Estimate::Estimate(const Landmarks& landmarks, Cell start, Cell goal)
    : width_(landmarks.width_), height_(static_cast<int>(landmarks.from_[0].size() / width_)) {
  const auto at_start = [&](const Bound& bound) { return bound.at(place_of(start)); };
  const auto ranked = [&](const std::vector<Field>& fields, Signed sign) {
    std::vector<Bound> all;
    all.reserve(fields.size());
    for (const Field& field : fields) all.push_back({field.data(), field[place_of(goal)], sign});
    std::ranges::stable_sort(all, std::greater(), at_start);
    return all;
  };
  const auto behind = ranked(landmarks.from_, 1);
  const auto beyond = ranked(landmarks.to_.empty() ? landmarks.from_ : landmarks.to_, -1);
  const auto is_reached = [&](Cell cell) {
    return landmarks.from_.front()[place_of(cell)] > 0 ||
           landmarks.from_.back()[place_of(cell)] > 0;
  };
  // An end that the landmarks do not reach has the smaller region to search in vain.
  is_backward_ =
      is_reached(start) && (!is_reached(goal) || at_start(behind[0]) > at_start(beyond[0]));
  for (std::size_t i = 0; i < bounds_.size(); ++i) {
    const Bound bound = (i % 2 == 0 ? behind : beyond)[i / 2 % behind.size()];
    bounds_[i] =
        is_backward_ ? Bound{bound.field, bound.field[place_of(start)], -bound.sign} : bound;
  }
}

template class Landmarks<Weight>;
template class Landmarks<double>;

std::shared_ptr<const Prepared> prepare_landmarks(const Grid& grid, Rules rules) {
  if (grid.terrain() == nullptr) return std::make_shared<const Landmarks<Weight>>(grid, rules);
  return std::make_shared<const Landmarks<double>>(grid, rules);
}

}  // namespace mazemark::solvers
