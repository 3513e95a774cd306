#include "mazemark/drawer.hpp"

namespace mazemark {

double Drawer::cells() const {
  return static_cast<double>(count_ * recipe_.settings().size.cells());
}

PendingMaze Drawer::at(std::uint64_t number) {
  return {recipe_.settings().size.cells(), [this, number] {
            Draw first{number};
            return draw(first);
          }};
}

Maze Drawer::draw(Draw& draw) {
  Instance instance = recipe_.build(draw);
  instance.moves = moves_;
  return {recipe_.id(draw), std::move(instance)};
}

}  // namespace mazemark
