#pragma once

#include "convention.hpp"
#include "mazemark/exam.hpp"

namespace mazemark {

/// Leaves as much of the output as an answer for this maze can need, in plain spellings.
Finish abridged(Finish run, const Instance& maze, const Assignment& assignment);

/// Reads the answer that a program gave for one maze, and judges it.
Attempt examine(const Finish& run, const Instance& maze, const Assignment& assignment,
                const Convention& convention);

}  // namespace mazemark
