// Some programs say that there is no path by an exception, an exit status or a huge length.
#pragma once

#include "mazemark/exam.hpp"

namespace mazemark {

/// Names what a run did that may mean "no path", or gives an empty text. It does mean that if the
/// program gives the same sign for every unsolvable maze, and for no other.
std::string no_path_sign(const Finish& run, const Instance& maze, const Assignment& assignment);

}  // namespace mazemark
