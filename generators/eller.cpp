// Eller (1982): one row at a time. Join unconnected neighbours on a coin toss, then carry each
// connected set down at least once. The last row joins all that is still apart.
#include <numeric>

#include "mazemark/rooms.hpp"

namespace mazemark::generators {
namespace {

/// Each set is a ring of columns in order. Passages cannot cross, so two neighbours are in one
/// set exactly when one follows the other in its ring.
class ColumnSets {
 public:
  explicit ColumnSets(int cols) : next_(cols), previous_(cols) {
    std::iota(next_.begin(), next_.end(), 0);
    std::iota(previous_.begin(), previous_.end(), 0);
  }

  [[nodiscard]] bool is_joined_to_right(int col) const { return next_[col] == col + 1; }
  [[nodiscard]] bool is_alone(int col) const { return next_[col] == col; }

  void join_to_right(int col) {
    link(previous_[col + 1], next_[col]);
    link(col, col + 1);
  }
  void isolate(int col) {
    link(previous_[col], next_[col]);
    link(col, col);
  }

 private:
  void link(int from, int to) {
    next_[from] = to;
    previous_[to] = from;
  }

  std::vector<int> next_;
  std::vector<int> previous_;
};

void carve(Rooms& rooms, Random& random) {
  ColumnSets sets(rooms.cols());
  for (int row = 0; row < rooms.rows(); ++row) {
    const bool is_last = row + 1 == rooms.rows();
    for (int col = 0; col + 1 < rooms.cols(); ++col) {
      const bool wants_to_join = random.coin() || is_last;
      if (!wants_to_join || sets.is_joined_to_right(col)) continue;
      sets.join_to_right(col);
      rooms.open_door(rooms.at(row, col), right);
    }
    for (int col = 0; col < rooms.cols() && !is_last; ++col) {
      if (random.coin() || sets.is_alone(col)) {
        rooms.open_door(rooms.at(row, col), down);
      } else {
        sets.isolate(col);
      }
    }
  }
}

}  // namespace

GeneratorKind eller() {
  return carved("eller", "row by row, tracking connected sets: a long last row", carve);
}

}  // namespace mazemark::generators
