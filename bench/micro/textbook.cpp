#include "textbook.hpp"

#include <algorithm>
#include <queue>

namespace mazemark::micro {
namespace {

using Position = std::pair<int, int>;
// Not vector<bool>, which would be slower and flatter us.
using Marks = std::vector<std::vector<char>>;

constexpr std::array<int, 4> row_step{0, 1, 0, -1};
constexpr std::array<int, 4> col_step{1, 0, -1, 0};

inline bool can_enter(const NestedGrid& maze, const Marks& visited, int row, int col) {
  return row >= 0 && row < std::ssize(maze) && col >= 0 && col < std::ssize(maze[0]) &&
         maze[row][col] == 0 && visited[row][col] == 0;
}

}  // namespace

NestedGrid nested(const Grid& grid) {
  NestedGrid maze(grid.height(), std::vector<int>(grid.width()));
  for (int row = 0; row < grid.height(); ++row) {
    for (int col = 0; col < grid.width(); ++col) maze[row][col] = grid.is_open({row, col}) ? 0 : 1;
  }
  return maze;
}

Solution textbook_bfs(const NestedGrid& maze, Cell start, Cell goal) {
  Marks visited(maze.size(), std::vector<char>(maze[0].size()));
  std::vector<std::vector<Position>> parent(maze.size(),
                                            std::vector<Position>(maze[0].size(), {-1, -1}));
  std::queue<Position> queue;
  queue.emplace(start.row, start.col);
  visited[start.row][start.col] = 1;
  std::uint64_t expanded = 0;
  for (; !queue.empty(); ++expanded) {
    const auto [row, col] = queue.front();
    if (Cell{row, col} == goal) {
      Path path;
      for (Position at{row, col}; at.first != -1; at = parent[at.first][at.second]) {
        path.push_back({at.first, at.second});
      }
      std::ranges::reverse(path);
      return {Status::found, std::move(path), {expanded + queue.size(), expanded}};
    }
    queue.pop();
    for (int side = 0; side < 4; ++side) {
      const int next_row = row + row_step[side];
      const int next_col = col + col_step[side];
      if (!can_enter(maze, visited, next_row, next_col)) continue;
      visited[next_row][next_col] = 1;
      parent[next_row][next_col] = {row, col};
      queue.emplace(next_row, next_col);
    }
  }
  return {Status::no_path, {}, {expanded, expanded}};
}

Solution textbook_dfs(const NestedGrid& maze, Cell start, Cell goal) {
  Marks visited(maze.size(), std::vector<char>(maze[0].size()));
  Path stack{start};
  visited[start.row][start.col] = 1;
  std::uint64_t count = 1;
  while (!stack.empty()) {
    const auto [row, col] = stack.back();
    if (stack.back() == goal) return {Status::found, std::move(stack), {count, count - 1}};
    int side = 0;
    while (side < 4 && !can_enter(maze, visited, row + row_step[side], col + col_step[side]))
      ++side;
    if (side == 4) {
      stack.pop_back();
      continue;
    }
    stack.push_back({row + row_step[side], col + col_step[side]});
    visited[stack.back().row][stack.back().col] = 1;
    ++count;
  }
  return {Status::no_path, {}, {count, count}};
}

}  // namespace mazemark::micro
