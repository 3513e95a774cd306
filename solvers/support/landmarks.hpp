// The landmarks of ALT (Goldberg and Harrelson, 2005). If the way from a landmark to the goal costs
// so much more than the way to a cell, then the way from that cell to the goal costs at least that.
#pragma once

#include "mazemark/search/distance.hpp"
#include "mazemark/solver.hpp"

namespace mazemark::solvers {

/// `Amount` is that of the movement: a Weight on flat ground, and a cost on terrain.
template <class Amount>
class Landmarks : public Prepared {
 public:
  /// Estimates the way to one goal, from the few landmarks that say the most about the start.
  class Estimate {
   public:
    Estimate(const Landmarks& landmarks, Cell start, Cell goal);

    Amount operator()(Cell cell) const {
      const std::size_t place = static_cast<std::size_t>(cell.row) * width_ + cell.col;
      Signed most = 0;
      for (const Bound& bound : bounds_) most = std::max(most, bound.at(place));
      return static_cast<Amount>(most);
    }

   private:
    using Signed = typename Landmarks::Signed;
    struct Bound {
      const Signed* field;
      Signed at_goal;
      /// It is 1 for costs from a landmark, and -1 for costs to one.
      Signed sign;

      [[nodiscard]] Signed at(std::size_t place) const { return sign * (at_goal - field[place]); }
    };

    std::size_t width_;
    std::array<Bound, 4> bounds_{};
  };

  Landmarks(const Grid& grid, Rules rules);

  [[nodiscard]] std::uint64_t bytes() const override {
    return fields_.size() * fields_.front().size() * sizeof(Signed);
  }

 private:
  using Signed = std::conditional_t<std::is_integral_v<Amount>, std::int64_t, double>;

  std::size_t width_;
  /// If a move costs as much both ways, a landmark has one field. If not, it has the costs from it
  /// and then the costs to it. A cell that it does not reach has 0.
  bool is_symmetric_;
  std::vector<std::vector<Signed>> fields_;
};

std::shared_ptr<const Prepared> prepare_landmarks(const Grid& grid, Rules rules);

}  // namespace mazemark::solvers
