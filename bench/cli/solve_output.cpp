#include "solve_output.hpp"

#include <nlohmann/json.hpp>

#include "mazemark/formats.hpp"
#include "mazemark/system/terminal.hpp"
#include "mazemark/terrain.hpp"

namespace mazemark::cli {
namespace {

bool fits_terminal(const Grid& grid) {
  constexpr int max_rows = 200;  // a terminal scrolls, but not for ever
  const int width = os::terminal_width();
  return grid.width() <= (width > 0 ? width : 120) && grid.height() <= max_rows;
}

bool has_colour() {
  const auto setting = [](const char* name) {
    const char* const value = std::getenv(name);
    return std::string_view(value == nullptr ? "" : value);
  };
  return os::is_terminal(stdout) && setting("NO_COLOR").empty() && setting("TERM") != "dumb";
}

/// Only the basic colours are used, which every theme has.
std::string_view style_of(char mark) {
  if (mark == 'S' || mark == 'G') return "1;30;107";
  if (std::string_view("234abc").find(mark) != std::string_view::npos) return "33";
  if (std::string_view("56789def").find(mark) != std::string_view::npos) return "30;43";
  return mark == '#' ? "90;100" : mark == 'o' ? "30;46" : mark == '*' ? "30;103" : "";
}

/// The marks differ without colour too. With colour, a visited cell keeps the digit that it has in
/// `ground`.
std::string coloured(const std::string& text, const std::string& ground) {
  if (!has_colour()) return text;
  std::string shown;
  std::string_view style;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char mark = text[i];
    if (style_of(mark) != style) {
      style = style_of(mark);
      shown += style.empty() ? "\x1b[0m" : fmt::format("\x1b[0;{}m", style);
    }
    shown += mark == 'o' && ground[i] != '.' ? ground[i] : mark;
  }
  return shown;
}

std::string drawing(const Instance& instance, const Path& path, std::span<const Cell> visits) {
  std::vector<std::string> rows(instance.grid->height());
  for (int row = 0; row < instance.grid->height(); ++row)
    rows[row] = draw_row_with_terrain(*instance.grid, row);
  const std::string ground = join(rows, "\n") + '\n';
  for (const Cell cell : visits) {
    if (instance.grid->is_open(cell)) rows[cell.row][cell.col] = 'o';
  }
  for (const Cell cell : path) rows[cell.row][cell.col] = '*';
  rows[instance.goal.row][instance.goal.col] = 'G';
  rows[instance.start.row][instance.start.col] = 'S';
  return coloured(join(rows, "\n") + '\n', ground);
}

std::string key_to_digits(const Terrain& terrain) {
  const std::string digits = "A digit is a cell's cost, and . costs 1.";
  if (has_digit_costs(terrain)) return digits + '\n';
  return fmt::format("{} Other costs are shaded from a for {:g} to f for {:g}.\n", digits,
                     terrain.least(), terrain.most());
}

std::string headline(const std::string& solver, const Result& result, const Instance& maze) {
  const auto& cost = result.verdict.cost;
  std::string text = fmt::format("{}: {}", solver, to_string(result.verdict.status));
  if (cost && maze.grid->terrain() != nullptr) {
    text += fmt::format(", cost {} in {} steps", to_string(*cost, maze), result.verdict.cells - 1);
  } else if (cost) {
    text += fmt::format(", path length {}", to_string(*cost, maze));
  }
  const auto add_count = [&](std::string_view name, std::optional<std::uint64_t> count) {
    if (count) text += fmt::format(", {} {}", name, *count);
  };
  add_count("visited", result.solution.counts.visited);
  add_count("expanded", result.solution.counts.expanded);
  add_count("peak frontier", result.solution.counts.peak_frontier);
  return text + '\n';
}

}  // namespace

bool shows_visits(const Grid& grid) { return os::is_terminal(stdout) && fits_terminal(grid); }

std::string as_text(const OneMaze& chosen, const Lineup& lineup, const Results& results,
                    std::span<const Panel> panels) {
  const Instance& instance = chosen.maze.instance;
  const bool has_visits = !panels.empty() && shows_visits(*instance.grid);
  const Grid& grid = *instance.grid;
  const char* const best = grid.terrain() == nullptr ? "shortest path " : "lowest cost ";
  std::string text = fmt::format(
      "{}: {} rows, {} columns, {:.0f}% wall\nstart {}, goal {}, {} moves, {}\n",
      printable(chosen.description), grid.height(), grid.width(), 100 * grid.wall_fraction(),
      to_string(instance.start), to_string(instance.goal), to_string(instance.moves),
      results.optimal ? best + to_string(*results.optimal, instance) : "no path");
  for (const std::string& note : chosen.notes) text += fmt::format("  - {}\n", printable(note));
  for (std::size_t i = 0; i < lineup.solvers.size(); ++i) {
    const Result& result = results.by_solver[i];
    text += '\n' + headline(lineup.solvers[i].label(), result, instance);
    const Path none;
    const Path& path = result.verdict.cost ? result.solution.path : none;
    for (const Cell& cell : path) text += to_string(cell) + (&cell == &path.back() ? '\n' : ' ');
    if (fits_terminal(grid)) text += drawing(instance, path, has_visits ? panels[i].visits : none);
  }
  if (has_visits)
    text += "\n# is a wall, * the path, and o another cell that the search visited.\n";
  if (grid.terrain() != nullptr && fits_terminal(grid))
    text += (has_visits ? "" : "\n") + key_to_digits(*grid.terrain());
  return text;
}

std::string as_json(const Instance& instance, const Lineup& lineup, const Results& results) {
  const auto or_null = [](std::optional<std::uint64_t> count) {
    return count ? nlohmann::ordered_json(*count) : nlohmann::ordered_json();
  };
  std::string text;
  for (std::size_t i = 0; i < lineup.solvers.size(); ++i) {
    const auto& [solution, verdict, time_ns, preparation] = results.by_solver[i];
    nlohmann::ordered_json object{{"solver", lineup.solvers[i].label()},
                                  {"status", to_string(verdict.status)},
                                  {"path_length", nullptr},
                                  {"visited", or_null(solution.counts.visited)},
                                  {"expanded", or_null(solution.counts.expanded)},
                                  {"path", nullptr}};
    if (verdict.cost) {
      object["path_length"] = instance.has_whole_costs()
                                  ? nlohmann::ordered_json(std::llround(verdict.cost->value()))
                                  : nlohmann::ordered_json(verdict.cost->value());
      if (instance.grid->terrain() != nullptr) object["steps"] = verdict.cells - 1;
      for (const Cell cell : solution.path) object["path"].push_back({cell.row, cell.col});
    }
    text += object.dump() + '\n';
  }
  return text;
}

}  // namespace mazemark::cli
