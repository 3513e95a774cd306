// One page that replays the events of real searches, a step at a time. It needs no other file.
#pragma once

#include "mazemark/recipe.hpp"
#include "mazemark/referee.hpp"

namespace mazemark {

struct PlayerPage {
  Results results;
  std::string html;
};

/// A maze that has `doors` can also be watched as it is dug. Throws InputError for a maze or for
/// searches that are too large to play smoothly.
PlayerPage record_searches(const std::string& title, const Instance& maze, const Lineup& lineup,
                           std::span<const Door> doors, const std::stop_token& stop);

/// Throws that error for a size, before any work is done.
void require_playable(Size size);

}  // namespace mazemark
