// Mazes to print, with their answer keys: one as a picture, or many as pages.
#include <algorithm>

#include "mazemark/picture.hpp"
#include "mazemark/terrain.hpp"
#include "painter.hpp"

namespace mazemark {
namespace {

using namespace picture;

constexpr std::string_view page_head = R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>Mazes</title>
<style>
@page { size: A4; margin: 12mm; }
body { margin: 0; font: 9pt sans-serif; color: #000; background: #fff; }
section { width: 186mm; height: 270mm; margin: auto; break-after: page; display: grid; gap: 4mm;
  grid-template: minmax(7mm, auto) repeat(var(--down), minmax(0, 1fr)) / repeat(var(--across), minmax(0, 1fr)); }
section:last-child { break-after: auto; }
h2 { grid-column: 1 / -1; margin: 0; font-size: 13pt; }
small { font-weight: normal; }
figure { margin: 0; display: flex; flex-direction: column; }
figcaption { overflow-wrap: anywhere; }
svg { flex: 0 1 auto; min-height: 0; width: 100%; height: auto; }
path { shape-rendering: auto; }
@media screen { section { padding: 12mm 0; border-bottom: 1px dashed #999; } }
</style>
)";

void add_terrain_key(Scene& scene, const Instance& maze, const Path& path, int border) {
  const Terrain& terrain = *maze.grid->terrain();
  const Point at{border, scene.size.height};
  const bool enters = maze.moves.step == Rules::Step::enter;
  std::string text = enters ? "Pay for each cell that you enter. "
                            : fmt::format("S costs {:.4g}. ", terrain.at(maze.start));
  text += fmt::format("G costs {:.4g}.", terrain.at(maze.goal));
  if (maze.moves != Moves::four) text += fmt::format(" Moves: {}.", to_string(maze.moves));
  scene.labels.push_back({{at.x, at.y + line_height}, text});
  if (!path.empty())
    scene.labels.push_back({{at.x, at.y + 2 * line_height},
                            "The path has " + caption_of(check_walk(maze, path), maze) + '.'});
  scene.size = {std::max({scene.size.width, paint_terrain_key(scene, at, terrain) + border,
                          character_width * static_cast<int>(text.size())}),
                at.y + (path.empty() ? 2 : 3) * line_height + border / 2};
}

bool needs_numbers(const Exercise& exercise) { return !exercise.search.empty(); }

/// The markers of the ends hide their cells, so a line below gives their numbers.
void number_visits(const Painter& painter, const Exercise& exercise) {
  const auto& [grid, start, goal, moves] = exercise.maze;
  Grid is_numbered(grid->size());
  std::string ends;
  for (const Cell cell : exercise.visits) {
    if (is_numbered.is_open(cell)) continue;
    is_numbered.open(cell);
    const std::string number = std::to_string(is_numbered.open_count());
    const auto [x, y] = painter.mosaic.centre_of(cell, painter.origin);
    if (cell == start || cell == goal) {
      ends += fmt::format(" {} is {}.", cell == start ? 'S' : 'G', number);
    } else {
      painter.scene.labels.push_back({{x, y - 6}, number, Anchor::middle, true});
    }
  }
  Scene& scene = painter.scene;
  const std::string text = fmt::format("Visits of {}.{}", exercise.search, ends);
  scene.labels.push_back({{painter.origin.x, scene.size.height - 4}, text, Anchor::start, true});
  scene.size = {std::max(scene.size.width, painter.origin.x + 7 * static_cast<int>(text.size())),
                scene.size.height + line_height};
}

/// A large maze gets a larger picture, so that its cells stay apart for as long as they can.
Scene scene_of(const Exercise& exercise, bool shows_key) {
  constexpr int border = 12;
  const Instance& maze = exercise.maze;
  const int longer = std::max(maze.grid->width(), maze.grid->height());
  // A door needs the room to show its cost or its number.
  const bool has_numbers = needs_numbers(exercise) || exercise.has_coordinates;
  const int side =
      has_numbers ? std::clamp(30 * longer, 360, 4096) : std::clamp(18 * longer, 640, 4096);
  const Terrain* const terrain = maze.grid->terrain();
  const Mosaic mosaic = terrain == nullptr && !has_numbers
                            ? Mosaic::with_thin_walls(*maze.grid, side)
                            : Mosaic::even(maze.grid->size(), side);
  const Point origin = exercise.has_coordinates
                           ? Point{border + coordinates_width(*maze.grid), 2 * border}
                           : Point{border, border};
  Scene scene{
      {origin.x + mosaic.pixels().width + border, origin.y + mosaic.pixels().height + border}};
  const Painter painter{maze, mosaic, scene, origin, 8};
  const Path path = shows_key ? exercise.path.value_or(Path()) : Path();
  const bool shows_visits = shows_key && needs_numbers(exercise);
  painter.frame();
  if (!mosaic.has_thin_walls() && mosaic.zoom() >= 12) painter.rule();
  painter.terrain();
  if (shows_visits) scene.labels.clear();  // A cell has room for one number.
  if (exercise.has_coordinates) painter.coordinates();
  painter.walls();
  painter.path(path, shows_visits ? Colour{250, 190, 175} : path_colour);
  painter.ends();
  if (shows_visits) number_visits(painter, exercise);
  if (terrain != nullptr) add_terrain_key(scene, maze, path, border);
  return scene;
}

/// A page has as many across and down as leave a pencil room.
Size grid_for(const Exercise& exercise) {
  const auto [width, height] = exercise.maze.grid->size();
  // Numbers need more room than walls do.
  const bool has_numbers = exercise.maze.grid->terrain() != nullptr || needs_numbers(exercise);
  if (has_numbers && std::max(width, height) > (needs_numbers(exercise) ? 12 : 17))
    return {1, height <= 25 && width <= 35 ? 2 : 1};
  if (width <= 35 && height <= 35) return {2, 3};
  return {1, height <= 55 && width <= 101 ? 2 : 1};
}

std::string answer_to(const Instance& maze, const Path& path) {
  if (path.empty()) return "no path";
  return maze.grid->terrain() == nullptr ? fmt::format("{} moves", path.size() - 1)
                                         : caption_of(check_walk(maze, path), maze);
}

void add_pages(std::string& html, std::span<const Exercise> exercises, bool shows_key) {
  for (std::size_t next = 0; next < exercises.size();) {
    const Exercise& first = exercises[next];
    const Size grid = grid_for(first);
    std::string task = first.maze.grid->terrain() == nullptr ? "Find a way from S to G"
                                                             : "Find the cheapest way from S to G";
    if (needs_numbers(first))
      task = fmt::format(
          "Number the cells as the search first reaches them, from 1 at S until it ends "
          "<small>({}; U, R, D and L are up, right, down and left)</small>",
          escaped(first.search));
    if (shows_key) task = "Answer key <small>(a door between two rooms is a cell too)</small>";
    html += fmt::format("<section style=\"--across:{};--down:{}\"><h2>{}</h2>\n", grid.width,
                        grid.height, task);
    const std::size_t end = std::min<std::size_t>(exercises.size(), next + grid.cells());
    for (; next < end && grid_for(exercises[next]) == grid; ++next) {
      const Exercise& exercise = exercises[next];
      const std::string answer =
          shows_key ? " &ndash; " + answer_to(exercise.maze, exercise.path.value_or(Path())) : "";
      html += fmt::format("<figure><figcaption><b>{}.</b> {}{}</figcaption>\n{}</figure>\n",
                          next + 1, escaped(exercise.caption), answer,
                          as_svg(scene_of(exercise, shows_key), false));
    }
    html += "</section>\n";
  }
}

}  // namespace

std::string draw_maze(const Exercise& exercise, PictureKind kind) {
  return render(scene_of(exercise, true), kind);
}

std::string draw_pages(std::span<const Exercise> exercises) {
  std::string html(page_head);
  add_pages(html, exercises, false);
  if (!exercises.empty() && exercises[0].path) add_pages(html, exercises, true);
  return html + "</html>\n";
}

}  // namespace mazemark
