#pragma once

#include "mazemark/sweep.hpp"

namespace mazemark {

/// The sweep's mazes of one recipe, each redrawn until it is acceptable.
MazeGroup generated_group(const Recipe& recipe, const Sweep& sweep,
                          std::shared_ptr<const Redrawing> redrawing);

}  // namespace mazemark
