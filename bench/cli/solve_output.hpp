// How `solve` shows one maze's results.
#pragma once

#include "mazemark/picture.hpp"
#include "one_maze.hpp"

namespace mazemark::cli {

/// Visited cells are drawn only on a terminal, so that what scripts read stays plain.
bool shows_visits(const Grid& grid);

/// If there are panels, each solver has one, with its visits.
std::string as_text(const OneMaze& chosen, const Lineup& lineup, const Results& results,
                    std::span<const Panel> panels);

/// One object a line for each solver.
std::string as_json(const Instance& instance, const Lineup& lineup, const Results& results);

}  // namespace mazemark::cli
