// Binary tree: every room opens up or left, on a coin toss.
#include "mazemark/rooms.hpp"

namespace mazemark::generators {
namespace {

void carve(Rooms& rooms, Random& random) {
  for (int col = 1; col < rooms.cols(); ++col) rooms.attach(rooms.at(0, col), left);
  for (int row = 1; row < rooms.rows(); ++row) {
    rooms.attach(rooms.at(row, 0), up);
    for (int col = 1; col < rooms.cols(); ++col)
      rooms.attach(rooms.at(row, col), random.coin() ? up : left);
  }
}

}  // namespace

GeneratorKind binary_tree() {
  return carved("binary-tree", "each room opens up or left: a strong diagonal grain", carve);
}

}  // namespace mazemark::generators
