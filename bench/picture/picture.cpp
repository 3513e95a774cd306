#include "mazemark/picture.hpp"

#include <cmath>

#include "mosaic.hpp"

namespace mazemark {
namespace {

using namespace picture;

constexpr int margin = 20;
constexpr int heading_height = 2 * line_height + 4;
constexpr int visit_shades = 64;
constexpr int wall_shades = 6;
constexpr Colour path_colour{213, 45, 20};
constexpr Colour white{255, 255, 255};
constexpr Colour frame_colour{190, 194, 200};

/// Keeps the order in which a search first marks cells, which is all that a picture needs.
class VisitOrder : public Trace {
 public:
  void push_back(const Event& event) override {
    if (event.kind == Event::Kind::generate) cells.push_back(event.cell);
  }
  std::vector<Cell> cells;
};

/// From pale yellow through green to blue. It darkens throughout, so it reads without hue.
Colour visit_colour(int shade) {
  constexpr std::array<Colour, 3> stops{{{253, 238, 150}, {140, 210, 185}, {80, 140, 215}}};
  const double place = 2.0 * shade / visit_shades;
  const auto stop = static_cast<std::size_t>(place);
  Colour colour{};
  std::ranges::transform(stops[stop], stops[stop + 1], colour.begin(), [&](int from, int to) {
    return static_cast<int>(std::lerp(from, to, place - std::floor(place)));
  });
  return colour;
}

/// For each tile, its share of wall in `wall_shades` steps, counted from -1 for none.
std::vector<int> wall_shades_of(const Grid& grid, const Mosaic& mosaic) {
  std::vector<int> walls(mosaic.tile_count());
  std::vector<int> cells(mosaic.tile_count());
  for (int row = 0; row < grid.height(); ++row) {
    for (int col = 0; col < grid.width(); ++col) {
      ++cells[mosaic.tile_of({row, col})];
      walls[mosaic.tile_of({row, col})] += grid.is_open({row, col}) ? 0 : 1;
    }
  }
  std::ranges::transform(walls, cells, walls.begin(), [](int wall, int all) {
    return (wall_shades * wall + all / 2) / all - 1;
  });
  return walls;
}

std::string caption_of(const Result& result, Moves moves) {
  const auto& cost = result.verdict.cost;
  std::string text(to_string(result.verdict.status));
  if (cost) text = fmt::format("path {:.{}f}", cost->value(), moves == Moves::four ? 0 : 2);
  if (const auto visited = result.solution.counts.visited)
    text += fmt::format(", visited {}", *visited);
  return text;
}

class Painter {
 public:
  Painter(const Instance& maze, std::span<const VisitOrder> visits)
      : maze_(maze), mosaic_(maze.grid->size()), walls_(wall_shades_of(*maze.grid, mosaic_)) {
    for (const VisitOrder& order : visits)
      longest_trace_ = std::max(longest_trace_, order.cells.size());
  }

  [[nodiscard]] Size panel_size() const { return mosaic_.pixels(); }

  void paint_panel(const Result& result, const VisitOrder& visits, Point origin) {
    // All panels share one clock, so a search that visits less finishes sooner.
    const double duration =
        static_cast<double>(visits.cells.size()) / static_cast<double>(longest_trace_);
    const auto [width, height] = panel_size();
    scene.layers.push_back({.colour = frame_colour,
                            .boxes = {{{origin.x - 1, origin.y - 1}, {width + 2, height + 2}}}});
    scene.layers.push_back({.colour = white, .boxes = {{origin, panel_size()}}});
    paint_visits(visits.cells, origin, duration);
    paint_walls(origin);
    if (result.verdict.cost) paint_path(result.solution.path, origin, duration);
    const int side = std::max(9, mosaic_.zoom() * 3 / 4);
    paint_marker(mosaic_.centre_of(maze_.start, origin), side, white);
    paint_marker(mosaic_.centre_of(maze_.goal, origin), side, ink);
  }

  /// Returns its right edge.
  int paint_legend(Point at) {
    const auto say = [&](const std::string& text) {
      scene.labels.push_back({at, text});
      at.x += character_width * static_cast<int>(text.size()) + 8;
    };
    for (const auto& [name, centre] : {std::pair{"start ", white}, {"goal ", ink}}) {
      paint_marker({at.x + 7, at.y + 8}, 14, centre);
      at.x += 22;
      say(name);
    }
    say("visited first");
    for (int shade = 0; shade < visit_shades; ++shade, at.x += 2) {
      scene.layers.push_back({.colour = visit_colour(shade), .boxes = {{at, {2, 16}}}});
    }
    at.x += 8;
    say("last");
    return at.x;
  }

  Scene scene;

 private:
  void paint_visits(const std::vector<Cell>& trace, Point origin, double duration) {
    std::vector<int> shades(mosaic_.tile_count(), -1);
    for (std::size_t i = trace.size(); i-- > 0;) {
      if (maze_.grid->contains(trace[i]))
        shades[mosaic_.tile_of(trace[i])] = static_cast<int>(i * visit_shades / trace.size());
    }
    for (int shade = 0; shade < visit_shades; ++shade) {
      scene.layers.push_back(
          {.colour = visit_colour(shade), .moment = duration * shade / visit_shades});
    }
    mosaic_.lay(shades, origin, std::span(scene.layers).last(visit_shades));
  }

  void paint_walls(Point origin) {
    for (int shade = 1; shade <= wall_shades; ++shade) {
      // Squared, so that the search still shows through a maze that is half wall.
      scene.layers.push_back({.colour = ink, .opacity = std::pow(1.0 * shade / wall_shades, 2)});
    }
    mosaic_.lay(walls_, origin, std::span(scene.layers).last(wall_shades));
  }

  void paint_path(const Path& path, Point origin, double moment) {
    Layer layer{
        .colour = path_colour, .moment = moment, .line_width = std::max(2, mosaic_.zoom() * 2 / 5)};
    for (const Cell cell : path) {
      const Point point = mosaic_.centre_of(cell, origin);
      if (layer.line.empty() || point != layer.line.back()) layer.line.push_back(point);
    }
    scene.layers.push_back(std::move(layer));
  }

  void paint_marker(Point at, int side, Colour centre) {
    for (const auto& [colour, length] : {std::pair{path_colour, side}, {centre, side - 4}}) {
      scene.layers.push_back(
          {.colour = colour,
           .boxes = {{{at.x - length / 2, at.y - length / 2}, {length, length}}}});
    }
  }

  const Instance& maze_;
  Mosaic mosaic_;
  std::vector<int> walls_;
  std::size_t longest_trace_ = 1;
};

}  // namespace

std::string draw_maze(const Instance& instance, PictureKind kind) {
  Painter painter(instance, {});
  painter.paint_panel({}, {}, {margin, margin});
  const auto [width, height] = painter.panel_size();
  painter.scene.size = {width + 2 * margin, height + 2 * margin};
  return kind == PictureKind::png ? as_png(painter.scene) : as_svg(painter.scene, false);
}

DrawnSearches draw_searches(const Instance& instance, const Lineup& lineup, PictureKind kind,
                            const std::stop_token& stop) {
  std::vector<VisitOrder> visits(lineup.solvers.size());
  std::vector<Trace*> traces(visits.size());
  std::ranges::transform(visits, traces.begin(), [](VisitOrder& order) { return &order; });
  const Results results = Referee(lineup).judge(instance, {.traces = traces, .stop = stop});
  Painter painter(instance, visits);
  const int panels = static_cast<int>(lineup.solvers.size());
  const int columns = panels == 4 ? 2 : std::min(panels, 3);
  Size pitch{painter.panel_size().width + margin,
             heading_height + painter.panel_size().height + margin};
  for (int i = 0; i < panels; ++i) {
    const std::size_t longest = std::max(lineup.solvers[i].label().size(),
                                         caption_of(results.by_solver[i], instance.moves).size());
    pitch.width = std::max(pitch.width, character_width * static_cast<int>(longest) + margin);
  }

  Scene& scene = painter.scene;
  for (int i = 0; i < panels; ++i) {
    const Point corner{margin + i % columns * pitch.width, margin + i / columns * pitch.height};
    scene.labels.push_back({corner, lineup.solvers[i].label()});
    scene.labels.push_back(
        {{corner.x, corner.y + line_height}, caption_of(results.by_solver[i], instance.moves)});
    painter.paint_panel(results.by_solver[i], visits[i], {corner.x, corner.y + heading_height});
  }
  const int bottom = margin + (panels + columns - 1) / columns * pitch.height;
  const int legend_end = painter.paint_legend({margin, bottom});
  scene.size = {std::max(legend_end, columns * pitch.width) + margin,
                bottom + line_height + margin / 2};
  return {results, kind == PictureKind::png ? as_png(scene)
                                            : as_svg(scene, kind == PictureKind::animated_svg)};
}

}  // namespace mazemark
