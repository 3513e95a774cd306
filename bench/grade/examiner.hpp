#pragma once

#include "mazemark/external.hpp"
#include "mazemark/grade.hpp"

namespace mazemark {

/// Starts the program on one maze, reads its answer and judges it.
Attempt examine(const CommandLine& program, const Assignment& assignment, const Instance& maze,
                std::chrono::duration<double> timeout, const std::stop_token& stop);

}  // namespace mazemark
