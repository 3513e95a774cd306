#include "mazemark/assignment.hpp"

#include <algorithm>

#include "mazemark/formats.hpp"
#include "mazemark/terrain.hpp"

namespace mazemark {
namespace {

std::string as_matrix(const Instance& maze, const Assignment& assignment) {
  const Grid& grid = *maze.grid;
  std::string text = fmt::format("{} {}\n", grid.height(), grid.width());
  const auto [wall, floor] = assignment.has_terrain() ? std::pair('0', '1') : std::pair('1', '0');
  for (int row = 0; row < grid.height(); ++row) {
    for (const char cell : draw_row_with_terrain(grid, row))
      text += {cell == '#' ? wall : cell == '.' ? floor : cell, ' '};
    text.back() = '\n';
  }
  const Cell base{assignment.base, assignment.base};
  const auto [start, goal] = std::pair(maze.start + base, maze.goal + base);
  return text + fmt::format("{} {} {} {}\n", start.row, start.col, goal.row, goal.col);
}

}  // namespace

std::string input_for(const Instance& maze, const Assignment& assignment) {
  if (assignment.input == Assignment::Input::json) return write_json_line(maze);
  if (assignment.input == Assignment::Input::matrix) return as_matrix(maze, assignment);
  std::string text = write_text(maze);
  if (assignment.has_terrain()) std::ranges::replace(text, '.', '1');
  return text;
}

Instance with_plain_ends(Instance maze) {
  if (maze.grid->terrain() == nullptr) return maze;
  Grid grid = *maze.grid;
  std::vector<double> costs(grid.size().cells());
  write_cell_costs(grid, costs.data());
  for (const Cell end : {maze.start, maze.goal}) costs[end.row * grid.width() + end.col] = 1;
  lay_cell_costs(grid, costs.data());
  maze.grid = std::make_shared<const Grid>(std::move(grid));
  return maze;
}

std::vector<TestCase> cases_from(const Source& source, const Assignment& assignment) {
  constexpr std::uint64_t most_cases = 1000;
  // The path through such a maze still fits in a program's output.
  constexpr std::uint64_t most_cells = 512 * 512;
  if (source.size() > most_cases)
    throw InputError("there can be at most {} cases, not {}", most_cases, source.size());
  std::vector<TestCase> cases;
  Source::Reader reader(source);
  while (cases.size() < source.size()) {
    const Maze loaded = reader.at(cases.size()).load({});
    const auto& [grid, start, goal, moves] = loaded.instance;
    const std::string name = caption_of(loaded.origin);
    if (grid->size().cells() > most_cells)
      throw InputError("{} has more than {} cells", name, most_cells);
    if (start == goal)
      throw InputError("{} has its start on its goal, which S and G cannot show", name);
    if (grid->terrain() != nullptr && !assignment.has_terrain())
      throw InputError("{} has costs, but the assignment has none", name)
          .advising("give {}", {{"terrain", "random"}});
    if (grid->terrain() != nullptr && !has_digit_costs(*grid->terrain()))
      throw InputError("{} has costs other than the digits 1 to 9", name);
    cases.push_back({name, with_plain_ends({grid, start, goal})});
  }
  return cases;
}

}  // namespace mazemark
