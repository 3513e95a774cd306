// Mazes with no search: one as a picture, or many as pages to print.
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
  grid-template: 7mm repeat(var(--down), minmax(0, 1fr)) / repeat(var(--across), minmax(0, 1fr)); }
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

/// A large maze gets a larger picture, so that its cells stay apart for as long as they can.
Scene scene_of(const Instance& maze, const Path& path) {
  constexpr int border = 12;
  const int longer = std::max(maze.grid->width(), maze.grid->height());
  const int side = std::clamp(18 * longer, 640, 4096);
  // On terrain a door has a cost too, and needs the room to show it.
  const Terrain* const terrain = maze.grid->terrain();
  const Mosaic mosaic = terrain == nullptr ? Mosaic::with_thin_walls(*maze.grid, side)
                                           : Mosaic::even(maze.grid->size(), side);
  Scene scene{{mosaic.pixels().width + 2 * border, mosaic.pixels().height + 2 * border}};
  const Painter painter{maze, mosaic, scene, {border, border}, 8};
  painter.frame();
  if (!mosaic.has_thin_walls() && mosaic.zoom() >= 12) painter.rule();
  painter.terrain();
  painter.walls();
  painter.path(path, path_colour);
  painter.ends();
  if (terrain != nullptr) add_terrain_key(scene, maze, path, border);
  return scene;
}

/// A page has as many across and down as leave a pencil room.
Size grid_for(const Maze& maze) {
  const auto [width, height] = maze.instance.grid->size();
  // The numbers of terrain need more room than walls do.
  if (maze.instance.grid->terrain() != nullptr && std::max(width, height) > 17)
    return {1, height <= 25 && width <= 35 ? 2 : 1};
  if (width <= 35 && height <= 35) return {2, 3};
  return {1, height <= 55 && width <= 101 ? 2 : 1};
}

std::string answer_to(const Instance& maze, const Path& path) {
  if (path.empty()) return "no path";
  return maze.grid->terrain() == nullptr ? fmt::format("{} moves", path.size() - 1)
                                         : caption_of(check_walk(maze, path), maze);
}

void add_pages(std::string& html, std::span<const Maze> mazes, std::span<const Path> paths) {
  for (std::size_t next = 0; next < mazes.size();) {
    const Size grid = grid_for(mazes[next]);
    const char* const task = mazes[next].instance.grid->terrain() == nullptr
                                 ? "Find a way from S to G"
                                 : "Find the cheapest way from S to G";
    html += fmt::format(
        "<section style=\"--across:{};--down:{}\"><h2>{}</h2>\n", grid.width, grid.height,
        paths.empty() ? task
                      : "Answer key <small>(a door between two rooms is a cell too)</small>");
    const std::size_t end = std::min<std::size_t>(mazes.size(), next + grid.cells());
    for (; next < end && grid_for(mazes[next]) == grid; ++next) {
      const Path path = paths.empty() ? Path() : paths[next];
      const std::string answer =
          paths.empty() ? "" : " &ndash; " + answer_to(mazes[next].instance, path);
      html += fmt::format("<figure><figcaption><b>{}.</b> {}{}</figcaption>\n{}</figure>\n",
                          next + 1, escaped(caption_of(mazes[next].origin)), answer,
                          as_svg(scene_of(mazes[next].instance, path), false));
    }
    html += "</section>\n";
  }
}

}  // namespace

std::string draw_maze(const Instance& maze, const Path& path, PictureKind kind) {
  return render(scene_of(maze, path), kind);
}

std::string draw_pages(std::span<const Maze> mazes, std::span<const Path> paths) {
  std::string html(page_head);
  add_pages(html, mazes, {});
  if (!paths.empty()) add_pages(html, mazes, paths);
  return html + "</html>\n";
}

}  // namespace mazemark
