// Still pictures of mazes, of searches and of answers. Each function gives the bytes of a file.
#pragma once

#include <string>

#include "mazemark/run.hpp"

namespace mazemark {

enum class PictureKind : std::uint8_t { png, svg, animated_svg };

/// Makes any bytes safe as the text of an SVG or a page.
std::string escaped(std::string_view text);

/// Keeps the order in which a search first marks cells, which is all that a picture needs.
class VisitOrder : public Trace {
 public:
  void push_back(const Event& event) override {
    if (event.kind == Event::Kind::generate) cells.push_back(event.cell);
  }
  std::vector<Cell> cells;
};

/// One of the answers that a picture shows side by side.
struct Panel {
  std::string title;
  std::string caption;
  Path path{};
  /// An illegal path first goes wrong at the cell with this index.
  std::optional<std::size_t> fault{};
  std::vector<Cell> visits{};
  /// This sentence goes below all the panels.
  std::string note{};
};

Panel panel_of(const std::string& title, const Result& result, const Instance& maze);

/// Has the lineup solve the maze, and gives a panel with the visits of each solver.
std::pair<Results, std::vector<Panel>> watch(const Instance& maze, const Lineup& lineup,
                                             const std::stop_token& stop);

std::string draw_panels(const Instance& maze, std::span<const Panel> panels, PictureKind kind);

/// Throws InputError unless the lineup is two searches that ignore the goal.
void require_comparable_visits(const Lineup& lineup);
/// Gives each search's `visited` for a goal on each cell, in reading order, or 0 if it is cut off.
/// No budget applies.
std::array<std::vector<std::uint32_t>, 2> visits_to_each_cell(const Instance& maze,
                                                              const Lineup& lineup,
                                                              const std::stop_token& stop);
/// Colours each cell by the search that has the lower of those counts.
std::string draw_sooner(const Instance& maze, const Lineup& lineup, PictureKind kind,
                        const std::stop_token& stop);

/// A maze to print, with what its answer key shows.
struct Exercise {
  Instance maze;
  std::string caption{};
  /// The key has a path if this is set, or else it says that there is none.
  std::optional<Path> path{};
  /// The key numbers the cells in the order in which the search of this name visits them.
  std::string search{};
  std::vector<Cell> visits{};
  bool has_coordinates = false;
};

/// Draws the walls, any terrain, the ends, and any key. The walls are thin if the maze is carved
/// and flat, and its cells need no numbers.
std::string draw_maze(const Exercise& exercise, PictureKind kind);

/// Gives A4 pages of numbered mazes as HTML. Any keys follow on pages of their own.
std::string draw_pages(std::span<const Exercise> exercises);

}  // namespace mazemark
