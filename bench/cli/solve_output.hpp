// How `solve` shows one maze's results.
#pragma once

#include "mazemark/referee.hpp"

namespace mazemark::cli {

/// `origin` says what was read, and `notes` how.
std::string as_text(const std::string& origin, const std::vector<std::string>& notes,
                    const Instance& instance, const Lineup& lineup, const Results& results);

/// One object a line for each solver.
std::string as_json(const Instance& instance, const Lineup& lineup, const Results& results);

}  // namespace mazemark::cli
