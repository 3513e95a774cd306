// A search loop is compiled with each of these two observers, so events cost a timed run nothing.
#pragma once

#include <memory>

#include "mazemark/search/distance.hpp"
#include "mazemark/solver.hpp"

namespace mazemark::solvers {

/// A search's estimate of the rest of the way is a Weight, or on terrain a cost.
struct Estimated {
  Estimated() = default;
  Estimated(std::optional<Weight> weight)
      : cost(weight ? std::optional(static_cast<double>(*weight) / straight_weight)
                    : std::nullopt) {}
  Estimated(std::integral auto weight) : Estimated(std::optional<Weight>(weight)) {}
  Estimated(double on_terrain) : cost(on_terrain) {}

  std::optional<double> cost{};
};

struct Unobserved {
  static constexpr bool is_watching = false;
  void generate(Cell /*cell*/, Cell /*parent*/, Estimated /*estimate*/ = {}) const {}
  void update(Cell /*cell*/, Cell /*parent*/, Estimated /*estimate*/ = {}) const {}
  void expand(Cell /*cell*/) const {}
  void close(Cell /*cell*/) const {}
  void backtrack(Cell /*cell*/) const {}
};

/// Sends events to a Trace. It keeps each cell's parent and costs, which most searches do not.
/// A cell that a search starts from is its own parent.
class Tracer {
 public:
  static constexpr bool is_watching = true;
  Tracer(const Instance& maze, Trace& trace);

  void generate(Cell cell, Cell parent, Estimated estimate = {}) const {
    reach(Event::Kind::generate, cell, parent, estimate);
  }
  void update(Cell cell, Cell parent, Estimated estimate = {}) const {
    reach(Event::Kind::update, cell, parent, estimate);
  }
  void expand(Cell cell) const { send(Event::Kind::expand, cell); }
  void close(Cell cell) const { send(Event::Kind::close, cell); }
  void backtrack(Cell cell) const { send(Event::Kind::backtrack, cell); }

 private:
  struct Arrival;
  [[nodiscard]] Arrival& arrival_at(Cell cell) const;
  void reach(Event::Kind kind, Cell cell, Cell parent, Estimated estimate) const;
  void send(Event::Kind kind, Cell cell) const;

  Trace* trace_;
  const Grid* grid_;
  Cell start_;
  Rules rules_;
  std::shared_ptr<Arrival[]> arrivals_;  // NOLINT(*-c-arrays): a vector would touch every page
};

/// Calls `search(observer)`.
template <class Search>
Solution observed(const Instance& maze, const SearchContext& context, Search search) {
  return context.trace == nullptr ? search(Unobserved{}) : search(Tracer(maze, *context.trace));
}

}  // namespace mazemark::solvers
