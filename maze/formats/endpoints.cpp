// Where a maze from a file starts and ends.
#include <algorithm>

#include "doubt.hpp"
#include "mazemark/shortest.hpp"
#include "mazemark/text.hpp"

namespace mazemark::formats {
namespace {

struct Rule {
  Cell start;
  std::vector<Cell> goals;
  std::string_view start_is;
  std::string_view goal_is;
};

/// The cells go clockwise from the top left.
std::vector<Cell> border_of(Size size) {
  std::vector<Cell> cells{{0, 0}};
  const std::array lengths{size.width - 1, size.height - 1, size.width - 1, size.height - 2};
  const bool is_line = size.width == 1 || size.height == 1;
  for (Direction side = 0; side < (is_line ? 2U : 4U); ++side) {
    for (int step = 0; step < lengths[side]; ++step) cells.push_back(cells.back() + steps[side]);
  }
  return cells;
}

Rule first_rule_that_fits(const Sketch& sketch, std::optional<Cell> known_end) {
  const Grid& grid = sketch.grid;
  const Cell far_corner{grid.height() - 1, grid.width() - 1};
  if (sketch.prefers_corners && grid.is_open({0, 0}) && grid.is_open(far_corner))
    return {{0, 0}, {far_corner}, "the top-left cell", "the bottom-right cell"};
  auto gaps = border_gaps(grid);
  if (sketch.has_thin_walls && grid.size() == Size{33, 33} && gaps.empty()) {
    return {{31, 1},
            {{15, 15}, {15, 17}, {17, 15}, {17, 17}},
            "the bottom-left room, as in micromouse",
            "the nearest of the four centre rooms"};
  }
  constexpr std::string_view in_gap = "in a gap in the border";
  if (known_end) {
    // With one end known, the other is the one door that is left. An open side is no door.
    auto doors = gaps;
    std::erase_if(doors, [&](const auto& gap) { return std::ranges::count(gap, *known_end) > 0; });
    const auto shorter_side = static_cast<std::size_t>(std::min(grid.width(), grid.height()));
    if (doors.size() == 1 && (gaps.size() == 2 || 2 * doors[0].size() < shorter_side))
      return {doors[0].front(), {doors[0].back()}, in_gap, in_gap};
  }
  if (gaps.size() == 2) {
    return {gaps[0].front(),
            {gaps[1].back()},
            "in the first of two gaps in the border",
            "in the second gap"};
  }
  return {grid.nth_open(0),
          {grid.nth_open(grid.open_count() - 1)},
          "the first open cell",
          "the last open cell"};
}

void require_open(const Sketch& sketch, Cell cell, std::string_view role) {
  try {
    require_open_endpoint(sketch.grid, cell, role);
  } catch (const InputError& error) {
    // A picture may have been cropped, which moves its cells.
    if (sketch.row_lines.empty() && !sketch.notes.empty())
      throw InputError("{} ({})", error.what(), join(sketch.notes, "; "));
    if (!sketch.grid.contains(cell) || sketch.row_lines.empty()) throw;
    fail(sketch.row_lines[cell.row], "{}", error.what());
  }
}

[[noreturn]] void refuse_one_end(const Grid& grid, Cell end, const std::string& missing) {
  if (grid.open_count() == 1) {
    throw InputError("it has only one open cell, at {}", to_string(end))
        .advising("if it is both ends, give {} and {}", {{"start"}, {"goal"}});
  }
  throw Doubt(InputError("it has one end, at {}, and nothing tells where the {} is", to_string(end),
                         missing)
                  .advising("give {}", {{missing}}));
}

}  // namespace

Instance settle_endpoints(Sketch& sketch, const ReadOptions& options) {
  if (sketch.grid.open_count() == 0) throw InputError("the maze has no open cell");
  std::optional<Cell> start = options.start ? options.start : sketch.start;
  std::vector<Cell> goals = options.goal ? std::vector{*options.goal} : sketch.goals;
  // A lone mark that the user calls the other end is that end, as E can be an entrance.
  const bool has_lone_mark = sketch.goals.size() + (sketch.start ? 1 : 0) == 1;
  if (has_lone_mark && start && goals == std::vector{*start}) {
    start = options.start;
    if (!options.goal) goals.clear();
  }
  std::string start_is = options.start ? "as given" : sketch.marked_by;
  std::string goal_is = options.goal ? "as given" : sketch.marked_by;
  if (goals.size() > 1) goal_is = fmt::format("the nearest of {} {}", goals.size(), goal_is);
  if (!start || goals.empty()) {
    const Rule rule = first_rule_that_fits(sketch, goals.empty() ? start : goals.front());
    if (!start) std::tie(start, start_is) = std::pair(rule.start, rule.start_is);
    if (goals.empty()) std::tie(goals, goal_is) = std::pair(rule.goals, rule.goal_is);
    if (goals == std::vector{*start})
      refuse_one_end(sketch.grid, *start, start_is == rule.start_is ? "start" : "goal");
  }
  require_open(sketch, *start, "start");
  require_open(sketch, goals.front(), "goal");
  sketch.notes.push_back(fmt::format("the start is {}, and the goal is {}", start_is, goal_is));
  const Cell goal = nearest_goal(sketch.grid, *start, goals);
  return {std::make_shared<const Grid>(std::move(sketch.grid)), *start, goal};
}

std::vector<std::vector<Cell>> border_gaps(const Grid& grid) {
  const std::vector<Cell> border = border_of(grid.size());
  std::vector<std::vector<Cell>> gaps;
  bool is_in_gap = false;
  for (const Cell cell : border) {
    if (grid.is_open(cell) && !is_in_gap) gaps.emplace_back();
    is_in_gap = grid.is_open(cell);
    if (is_in_gap) gaps.back().push_back(cell);
  }
  if (gaps.size() > 1 && is_in_gap && grid.is_open({0, 0}) && border.back() == Cell{1, 0}) {
    gaps.front().insert(gaps.front().end(), gaps.back().begin(), gaps.back().end());
    gaps.pop_back();
  }
  for (auto& gap : gaps) std::ranges::sort(gap);
  std::ranges::sort(gaps);
  return gaps;
}

}  // namespace mazemark::formats
