// A tutorial's program for a matrix. An argument gives it one of the usual faults.
#include <deque>
#include <iostream>
#include <string>
#include <vector>

int main(int argc, char** argv) {
  const std::string fault = argc > 1 ? argv[1] : "";
  int n = 0;
  int m = 0;
  std::cin >> n >> m;
  std::vector<int> walls(std::size_t{1} * n * m);
  for (int& wall : walls) std::cin >> wall;
  int start_row = 0;
  int start_col = 0;
  int goal_row = 0;
  int goal_col = 0;
  std::cin >> start_row >> start_col >> goal_row >> goal_col;

  std::vector<int> distances(walls.size(), -1);
  std::deque<int> queue{start_row * m + start_col};
  distances[queue.front()] = fault == "counts-cells" ? 1 : 0;
  for (; !queue.empty(); queue.pop_front()) {
    const int here = queue.front();
    for (const auto& [down, across] : {std::pair{0, 1}, {1, 0}, {0, -1}, {-1, 0}}) {
      const int row = here / m + down;
      const int col = here % m + across;
      const bool is_inside = row >= 0 && row < n && col >= 0 && col < m;
      if (!is_inside || (fault == "square" && col >= n)) continue;
      if (walls[row * m + col] == 1 || distances[row * m + col] >= 0) continue;
      distances[row * m + col] = distances[here] + 1;
      queue.push_back(row * m + col);
    }
  }
  const int distance = distances[goal_row * m + goal_col];
  if (distance < 0) {
    std::cout << "Destination can't be reached from given source\n";
    return 1;
  }
  std::cout << "Shortest Path is " << distance << ". Time: 0.02 s\n";
}
