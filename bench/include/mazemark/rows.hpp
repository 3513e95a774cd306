// The CSV. Ids and labels hold no comma, quote or space, so no field needs quoting.
#pragma once

#include <string>
#include <string_view>

#include "mazemark/mazes.hpp"
#include "mazemark/referee.hpp"

namespace mazemark {

inline constexpr std::string_view maze_header =
    "generator,width,height,density,seed,endpoints,moves,wall_fraction,"
    "start_row,start_col,goal_row,goal_col";

/// With its line end.
std::string results_header();

/// The values under `maze_header`.
std::string maze_columns(const Maze& maze);

void append_rows(std::string& csv, const Maze& maze, const Lineup& lineup, const Results& results);

}  // namespace mazemark
