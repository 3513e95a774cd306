// The search for one maze, by threshold accepting (Dueck and Scheuer, 1990): a change is kept
// unless it loses more than a share of the score, and that share falls to zero. Unlike simulated
// annealing it needs no exp(), whose last digit differs between machines.
#pragma once

#include "mazemark/evolve.hpp"

namespace mazemark {

struct Scored {
  Instance maze;
  /// It is negative for a maze that cannot be used.
  double score = -1;
  Results results{};
};

/// Judges a maze as a run does. Throws InputError if a solver does not report the measure.
Scored scored(Instance maze, const Evolution& evolution, Referee& referee,
              const std::stop_token& stop);

class Annealing {
 public:
  Annealing(const Evolution& evolution, std::uint64_t number);

  [[nodiscard]] const Scored& worst() const { return worst_; }
  [[nodiscard]] std::uint64_t steps_done() const { return steps_done_; }

  /// Goes on for this many more steps, or to the last. Throws Stopped.
  void advance(std::uint64_t more, Referee& referee, const std::stop_token& stop);
  /// Swaps the worst maze for the worst one near it that is not taken, if it finds any.
  bool sidestep(const std::function<bool(const Instance&)>& is_taken, Referee& referee,
                const std::stop_token& stop);

 private:
  Scored neighbour_of(const Scored& maze, Referee& referee, const std::stop_token& stop);

  const Evolution* evolution_;
  std::uint64_t number_;
  Random random_;
  std::uint64_t steps_done_ = 0;
  Scored current_;
  Scored worst_;
};

}  // namespace mazemark
