// The straight runs of jump point search.
#pragma once

#include "bit_plane.hpp"

namespace mazemark::solvers {

/// The cells that stop a run along a row: walls, and those where a wall beside the row has ended.
struct Stops {
  explicit Stops(const Grid& grid)
      : open(grid), rising(stops_along<1>(open)), falling(stops_along<-1>(open)) {}

  template <int Sign>
  static BitPlane stops_along(const BitPlane& open) {
    return open.derived([](auto near) {
      return ~near(0, 0) | (near(-1, 0) & ~near(-1, -Sign)) | (near(1, 0) & ~near(1, -Sign));
    });
  }

  BitPlane open;
  BitPlane rising;
  BitPlane falling;
};

/// Runs in one direction from each cell of a sweep. It holds all that it needs, so that the sweep's
/// loop can stay in registers.
template <Direction Ahead>
class Runner {
 public:
  Runner(const Stops& stops, Cell from, Cell sweep_step)
      : open_(stops.open.view()),
        stops_((way > 0 ? stops.rising : stops.falling).view()),
        place_(stops.open.place_of(turned(from))),
        step_(stops.open.place_of(turned(from + sweep_step)) - place_) {}

  void step() { place_ += step_; }
  [[nodiscard]] bool is_open_at(int length) const { return open_.is_set(place_ + way * length); }
  /// The run ends on a wall or a jump point.
  [[nodiscard]] int length() const { return stops_.steps_to_next<way>(place_); }

 private:
  static constexpr int way = steps[Ahead].row + steps[Ahead].col;
  static Cell turned(Cell cell) { return steps[Ahead].row == 0 ? cell : transposed(cell); }

  BitView open_;
  BitView stops_;
  std::size_t place_;
  std::size_t step_;
};

}  // namespace mazemark::solvers
