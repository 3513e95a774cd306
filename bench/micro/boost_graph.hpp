#pragma once

#include "contenders.hpp"

namespace mazemark::micro {

/// Boost.Graph's breadth-first search, on a prebuilt graph of the open cells.
Contender boost_bfs();

}  // namespace mazemark::micro
