// What speaks for a guess at a file's walls, and what against. Text and pictures share one scale.
#pragma once

#include <functional>

#include "sketch.hpp"

namespace mazemark::formats {

inline constexpr int clear_lead = 2;

// These shapes speak for a guess. Each includes the one before.
inline constexpr int walled_round = 2;
inline constexpr int roomy_inside = 5;
inline constexpr int only_corridors = 8;
// These flaws speak against it.
inline constexpr int no_path = 1;
inline constexpr int absurd = 4;
inline constexpr int end_on_wall = 10;

struct Evidence {
  int custom = 0;
  int shape = 0;
  int flaws = 0;
  /// This says why the maze makes no sense, if it makes none.
  std::string absurdity{};
  /// No custom can excuse this.
  bool is_nearly_all_wall = false;
  /// These are the open cells of its border.
  std::uint64_t doors = 0;
  /// Only a border that is mostly floor can be a wall for a rival.
  bool has_open_border = false;

  /// Gives the sketch, if the guess makes one. A guess that fails has a flaw, and does not throw.
  std::optional<Sketch> weigh(const std::function<Sketch()>& guess, const ReadOptions& options);

  [[nodiscard]] int weight() const { return custom + shape - flaws; }
  /// A rival's flaws may confirm a guess that custom or shape is for, but never make one.
  [[nodiscard]] bool outweighs(const Evidence& rival) const {
    return weight() >= rival.weight() + clear_lead &&
           (custom > rival.custom || custom + shape > rival.custom + rival.shape);
  }
};

}  // namespace mazemark::formats
