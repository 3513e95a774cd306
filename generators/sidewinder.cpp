// Sidewinder: cut each row into runs on coin tosses, and open one random room of each run upward.
#include "mazemark/rooms.hpp"

namespace mazemark::generators {
namespace {

void carve(Rooms& rooms, Random& random) {
  for (int col = 0; col + 1 < rooms.cols(); ++col) rooms.open_door(rooms.at(0, col), right);
  std::vector<int> run_ends(rooms.cols());
  for (int row = 1; row < rooms.rows(); ++row) {
    int runs = 0;
    for (int col = 0; col + 1 < rooms.cols(); ++col) {
      const bool goes_on = random.coin();
      rooms.open_door(rooms.at(row, col), right, goes_on);
      run_ends[runs] = col + 1;
      runs += goes_on ? 0 : 1;
    }
    run_ends[runs++] = rooms.cols();

    int begin = 0;
    for (const int end : std::span(run_ends).first(runs)) {
      rooms.open_door(rooms.at(row, begin) + random.below(end - begin), up);
      begin = end;
    }
  }
}

}  // namespace

GeneratorKind sidewinder() {
  return carved("sidewinder", "runs that each open upward once: the top row is a corridor", carve);
}

}  // namespace mazemark::generators
