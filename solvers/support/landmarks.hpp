// The landmarks of ALT (Goldberg and Harrelson, 2005). If the way from a landmark to the goal costs
// so much more than the way to a cell, then the way from that cell to the goal costs at least that.
#pragma once

#include "mazemark/search/distance.hpp"
#include "mazemark/solver.hpp"

namespace mazemark::solvers {

/// `Amount` is that of the movement: a Weight on flat ground, and a cost on terrain.
template <class Amount>
class Landmarks : public Prepared {
  using Signed = std::conditional_t<std::is_integral_v<Amount>, std::int64_t, double>;
  /// It has a cost for each cell in reading order, or 0 where the landmark does not reach.
  using Field = std::vector<Signed>;

 public:
  /// Estimates the rest of the way for one query, from the few landmarks that say the most of it.
  class Estimate {
   public:
    Estimate(const Landmarks& landmarks, Cell start, Cell goal);

    /// A landmark guides a search best when it lies beyond the far end. If the best lies behind
    /// the start, the search must run from the goal, and the estimate is of the way to the start.
    [[nodiscard]] bool is_backward() const { return is_backward_; }

    Amount operator()(Cell cell) const {
      Signed most = 0;
      const std::size_t place = place_of(cell);
      for (const Bound& bound : bounds_) {
        most = std::max(most, bound.at(place));
        // A search meets these rows next, and the fields are too large for any cache.
        __builtin_prefetch(bound.field + place + (cell.row + 1 < height_ ? width_ : 0));
        __builtin_prefetch(bound.field + place - (cell.row > 0 ? width_ : 0));
      }
      return static_cast<Amount>(most);
    }

   private:
    struct Bound {
      const Signed* field;
      Signed at_far_end;
      Signed sign;

      [[nodiscard]] Signed at(std::size_t place) const {
        return sign * (at_far_end - field[place]);
      }
    };
    [[nodiscard]] std::size_t place_of(Cell cell) const { return cell.row * width_ + cell.col; }

    std::size_t width_;
    int height_;
    bool is_backward_ = false;
    std::array<Bound, 4> bounds_{};
  };

  Landmarks(const Grid& grid, Rules rules);

  [[nodiscard]] std::uint64_t bytes() const override {
    return (from_.size() + to_.size()) * from_.front().size() * sizeof(Signed);
  }

 private:
  std::size_t width_;
  /// These have the costs from each landmark and to it. Where they are the same, `to_` is empty.
  std::vector<Field> from_;
  std::vector<Field> to_;
};

std::shared_ptr<const Prepared> prepare_landmarks(const Grid& grid, Rules rules);

}  // namespace mazemark::solvers
