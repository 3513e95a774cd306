// BFS and DFS as courses teach them, with the same definitions as ours. The BFS is the yardstick.
#pragma once

#include <vector>

#include "mazemark/instance.hpp"
#include "mazemark/solution.hpp"

namespace mazemark::micro {

/// 1 is a wall.
using NestedGrid = std::vector<std::vector<int>>;

NestedGrid nested(const Grid& grid);

Solution textbook_bfs(const NestedGrid& maze, Cell start, Cell goal);
Solution textbook_dfs(const NestedGrid& maze, Cell start, Cell goal);

}  // namespace mazemark::micro
