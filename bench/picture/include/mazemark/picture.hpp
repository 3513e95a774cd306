// Searches side by side: walls, visited cells shaded in order of visit, and the path.
#pragma once

#include <string>

#include "mazemark/referee.hpp"

namespace mazemark {

enum class PictureKind : std::uint8_t { png, svg, animated_svg };

/// Keeps the order in which a search first marks cells, which is all that a picture needs.
class VisitOrder : public Trace {
 public:
  void push_back(const Event& event) override {
    if (event.kind == Event::Kind::generate) cells.push_back(event.cell);
  }
  std::vector<Cell> cells;
};

/// Returns the bytes of the file. Each solver has its visits.
std::string draw_picture(const Instance& instance, const Lineup& lineup, const Results& results,
                         std::span<const VisitOrder> visits, PictureKind kind);

}  // namespace mazemark
