#include "mazemark/search/observer.hpp"

#include "mazemark/search/movement.hpp"

std::string_view mazemark::to_string(Event::Kind kind) {
  constexpr std::array names{"generate", "update", "expand", "close", "backtrack"};
  return names.at(static_cast<std::size_t>(kind));
}

namespace mazemark::solvers {
namespace {

constexpr Weight no_estimate = UINT64_MAX;

double cost_of(Weight weight) { return static_cast<double>(weight) / straight_weight; }

}  // namespace

/// It has no initialisers, so that the cells that a search never reaches take no memory.
struct Tracer::Arrival {
  int parent_row;
  int parent_col;
  Weight cost;
  Weight estimate;
};

Tracer::Tracer(const Instance& maze, Trace& trace)
    : trace_(&trace),
      width_(maze.grid->width()),
      rules_(maze.moves),
      arrivals_(new Arrival[maze.grid->size().cells()]) {}

Tracer::Arrival& Tracer::arrival_at(Cell cell) const {
  return arrivals_[std::ptrdiff_t{cell.row} * width_ + cell.col];
}

void Tracer::reach(Event::Kind kind, Cell cell, Cell parent, std::optional<Weight> estimate) const {
  // A jump, like a single move, takes the cheapest way across open ground.
  const Weight step =
      with_movement(rules_, [&](auto movement) { return movement.distance(parent, cell); });
  const Weight cost = cell == parent ? 0 : arrival_at(parent).cost + step;
  arrival_at(cell) = {parent.row, parent.col, cost, estimate.value_or(no_estimate)};
  send(kind, cell);
}

void Tracer::send(Event::Kind kind, Cell cell) const {
  const Arrival& arrival = arrival_at(cell);
  Event event(cell, kind);
  if (const Cell parent{arrival.parent_row, arrival.parent_col}; parent != cell)
    event.parent = parent;
  event.g = cost_of(arrival.cost);
  if (arrival.estimate != no_estimate) event.h = cost_of(arrival.estimate);
  trace_->push_back(event);
}

}  // namespace mazemark::solvers
