#pragma once

#include "mazemark/filter.hpp"
#include "mazemark/mazes.hpp"
#include "mazemark/recipe.hpp"

namespace mazemark {

/// Draws the mazes of one group of settings.
class Drawer : public MazeGroup {
 public:
  Drawer(Settings settings, std::uint64_t count, Moves allowed, Filter filter)
      : recipe_(std::move(settings)), count_(count), filter_(filter) {
    moves = {allowed};
  }

  [[nodiscard]] const Recipe& recipe() const { return recipe_; }
  [[nodiscard]] std::uint64_t size() const override { return count_; }
  [[nodiscard]] double cells() const override;
  PendingMaze at(std::uint64_t number) override;

  /// Advances `draw` to the first redraw that passes the filter. Runs on any thread.
  Maze draw(Draw& draw);

 private:
  Recipe recipe_;
  std::uint64_t count_;

  Filter filter_;
  Odds odds_;
};

}  // namespace mazemark
