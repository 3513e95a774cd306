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
  const auto build = [&] {
    Instance instance = recipe_.build(draw);
    instance.moves = *moves.begin();
    return instance;
  };
  Instance instance = build();
  if (filter_.is_active()) {
    Quest quest(odds_, filter_.patience, "passed the filters");
    while (!filter_.passes(instance)) {
      quest.fail([&] { return recipe_.id({draw.number}); });
      ++draw.redraws;
      instance = build();
    }
    quest.pass();
  }
  return {recipe_.id(draw), std::move(instance)};
}

}  // namespace mazemark
