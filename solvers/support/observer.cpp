#include "mazemark/search/observer.hpp"

#include "mazemark/search/terrain_movement.hpp"

std::string_view mazemark::to_string(Event::Kind kind) {
  constexpr std::array names{"generate", "update", "expand", "close", "backtrack"};
  return names.at(static_cast<std::size_t>(kind));
}

namespace mazemark::solvers {

/// It has no initialisers, so that the cells that a search never reaches take no memory.
struct Tracer::Arrival {
  int parent_row;
  int parent_col;
  /// The way from the start has a length on flat ground, and a cost on terrain.
  Weight length;
  double cost;
  /// It is negative if there is none.
  double estimate;
  bool is_from_goal;
};

Tracer::Tracer(const Instance& maze, Trace& trace)
    : trace_(&trace),
      grid_(maze.grid.get()),
      start_(maze.start),
      rules_(maze.moves),
      arrivals_(new Arrival[maze.grid->size().cells()]) {}

Tracer::Arrival& Tracer::arrival_at(Cell cell) const {
  return arrivals_[std::ptrdiff_t{cell.row} * grid_->width() + cell.col];
}

void Tracer::reach(Event::Kind kind, Cell cell, Cell parent, Estimated estimate) const {
  Arrival arrival{parent.row,
                  parent.col,
                  0,
                  0,
                  estimate.cost.value_or(-1),
                  cell == parent ? cell != start_ : arrival_at(parent).is_from_goal};
  if (cell != parent && grid_->terrain() == nullptr) {
    // A jump, like a single move, takes the cheapest way across open ground.
    arrival.length = arrival_at(parent).length + with_movement(rules_, [&](auto movement) {
                       return movement.distance(parent, cell);
                     });
    arrival.cost = static_cast<double>(arrival.length) / straight_weight;
  } else if (cell != parent) {
    arrival.cost = arrival_at(parent).cost;
    TerrainMovement<8> movement(*grid_->terrain(), rules_);
    if (arrival.is_from_goal) movement = movement.reversed();
    for (Cell at = parent; at != cell;) {
      const Cell step{std::clamp(cell.row - at.row, -1, 1), std::clamp(cell.col - at.col, -1, 1)};
      arrival.cost += movement.weight(at, direction_of(step));
      at = at + step;
    }
  }
  arrival_at(cell) = arrival;
  send(kind, cell);
}

void Tracer::send(Event::Kind kind, Cell cell) const {
  const Arrival& arrival = arrival_at(cell);
  Event event(cell, kind);
  if (const Cell parent{arrival.parent_row, arrival.parent_col}; parent != cell)
    event.parent = parent;
  event.g = arrival.cost;
  if (arrival.estimate >= 0) event.h = arrival.estimate;
  trace_->push_back(event);
}

}  // namespace mazemark::solvers
