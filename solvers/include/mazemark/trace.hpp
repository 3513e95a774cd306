// What a search tells an observer, step by step. Timed searches have none, and pay nothing.
#pragma once

#include <optional>
#include <string_view>

#include "mazemark/cell.hpp"

namespace mazemark {

struct Event {
  enum class Kind : std::uint8_t {
    /// The search marks the cell for the first time. These events number `Counts::visited`.
    generate,
    /// It reaches a cell that it has marked before, and keeps this new way there.
    update,
    /// It takes the cell up to look at its neighbours.
    expand,
    /// It is done with the cell for good.
    close,
    /// It steps back from the cell to its parent.
    backtrack,
  };

  /// A bare cell stands for a visit to it.
  Event(Cell where, Kind what = Kind::generate) : cell(where), kind(what) {}

  Cell cell;
  Kind kind;
  /// The cell that it was reached from. The start of a search has none.
  std::optional<Cell> parent;
  /// The cost of the way along the parents.
  std::optional<double> g;
  /// An informed search's estimate of the rest of the way.
  std::optional<double> h;
};

std::string_view to_string(Event::Kind kind);

/// Receives the events of one search in order, and keeps what it needs of them.
class Trace {
 public:
  virtual ~Trace() = default;
  virtual void push_back(const Event& event) = 0;
};

}  // namespace mazemark
