// A picture has a pixel for each cell. Dark is wall; strong green marks the start, and strong red
// the goal; a drawn path is open. Each of these is a guess, so the maze that they make is weighed.
#include <algorithm>
#include <bitset>

#include "crop.hpp"
#include "drawn_cells.hpp"
#include "evidence.hpp"
#include "mazemark/text.hpp"
#include "raster.hpp"
#include "readers.hpp"

namespace mazemark::formats {
namespace {

enum Tone : std::uint8_t {
  black,
  dark,
  light,
  unknown_grey,
  white,
  green,
  red,
  other_colour,
  tone_count
};
using Counts = std::array<std::uint64_t, tone_count>;

/// A transparent pixel lies on white.
Tone tone_of(Pixel pixel, std::bitset<256>& greys) {
  const auto on_white = [&](int channel) { return 255 - (255 - channel) * pixel.alpha / 255; };
  const int r = on_white(pixel.red);
  const int g = on_white(pixel.green);
  const int b = on_white(pixel.blue);
  const auto [least, most] = std::minmax({r, g, b});
  if (most - least >= 100) {
    const int half = (most + least) / 2;
    if (g == most && std::max(r, b) < half) return green;
    return r == most && std::max(g, b) < least + (most - least) / 3 ? red : other_colour;
  }
  if (least == 205 && most == 205) return unknown_grey;
  const int grey = (54 * r + 183 * g + 19 * b) / 256;
  greys.set(grey);
  return grey < 64 ? black : grey < 128 ? dark : grey < 224 ? light : white;
}

using Tones = std::bitset<tone_count>;

struct Picture {
  Raster raster;
  Counts counts{};
};

Tones wall_tones(const Counts& counts, bool are_walls_light, std::vector<std::string>& notes) {
  Tones walls;
  const auto commonest =
      static_cast<Tone>(std::max_element(counts.begin() + green, counts.end()) - counts.begin());
  if (are_walls_light) {
    walls.set(commonest, 4 * counts[commonest] > counts[light] + counts[white]);
    notes.emplace_back(walls.any() ? "light pixels and the commonest strong colour are wall"
                                   : "light pixels are wall");
    return walls.set(light).set(unknown_grey).set(white);
  }
  const bool has_light = counts[light] + counts[unknown_grey] + counts[white] > 0;
  if (has_light && 10 * (counts[black] + counts[dark]) < counts[commonest] &&
      counts[commonest] > 4) {
    walls.set(commonest);
    notes.emplace_back("the commonest strong colour is wall, as almost nothing is dark");
  } else {
    notes.emplace_back("dark pixels are wall");
  }
  if (counts[other_colour] > 0 && !walls[other_colour])
    notes.emplace_back("strong colours are open, as a drawn path is");
  if (counts[white] > 0 && counts[unknown_grey] > counts[dark] + counts[light]) {
    walls.set(unknown_grey);
    notes.emplace_back("grey 205 is wall too, as a robot's map has it for the unknown");
  }
  return walls.set(black).set(dark);
}

struct Blob {
  std::vector<Cell> cells;
  Box box;
  bool touches_other_colour = false;
};

std::vector<Blob> blobs_of(const Raster& raster, Tone tone) {
  std::vector<Blob> blobs;
  Grid seen(raster.size);
  for (std::size_t i = 0; i < raster.values.size(); ++i) {
    if (raster.values[i] != tone) continue;
    const Cell first{static_cast<int>(i / raster.size.width),
                     static_cast<int>(i % raster.size.width)};
    if (seen.is_open(first)) continue;
    Blob& blob = blobs.emplace_back(Blob{{first}, {first, first}});
    seen.open(first);
    for (std::size_t next = 0; next < blob.cells.size(); ++next) {
      for (const Cell step : steps) {
        const Cell cell = blob.cells[next] + step;
        if (!seen.contains(cell) || seen.is_open(cell)) continue;
        blob.touches_other_colour = blob.touches_other_colour || raster.at(cell) == other_colour;
        if (raster.at(cell) != tone) continue;
        seen.open(cell);
        blob.cells.push_back(cell);
        blob.box.extend_to(cell);
      }
    }
  }
  return blobs;
}

/// A mark is a spot. A colour that runs on through the maze, whole or in dashes, is a drawn path.
std::vector<Blob> marks_of(const Picture& picture, Tone tone) {
  const auto& [raster, counts] = picture;
  constexpr std::size_t most_marks = 4;
  if (counts[tone] == 0 || (counts[tone] > 9 && 4 * counts[tone] > raster.values.size())) return {};
  const int longer_side = std::max(raster.size.width, raster.size.height);
  const auto is_spot = [&](const Blob& blob) {
    const auto [shorter, longer] = std::minmax({blob.box.size().width, blob.box.size().height});
    const bool is_solid =
        2 * longer <= 3 * shorter && 10 * blob.cells.size() >= 7 * blob.box.size().cells();
    return is_solid || longer <= longer_side / 12;
  };
  auto blobs = blobs_of(raster, tone);
  // Soft edges leave crumbs beside a mark.
  const std::size_t largest =
      std::ranges::max(blobs, {}, [](const Blob& blob) { return blob.cells.size(); }).cells.size();
  std::erase_if(blobs, [&](const Blob& blob) { return 8 * blob.cells.size() < largest; });
  return blobs.size() <= most_marks && std::ranges::all_of(blobs, is_spot) ? blobs
                                                                           : std::vector<Blob>{};
}

/// A mark in the margin stands for the nearest open cell at the edge of the maze.
Cell inside(Cell mark, Box box, const Grid& grid) {
  const Cell edge = box.nearest_to(mark) - box.first;
  if (grid.is_open(edge)) return edge;
  const auto distance = [&](Cell cell) {
    return std::abs(cell.row - edge.row) + std::abs(cell.col - edge.col);
  };
  std::vector<Cell> doors;
  for (const auto& gap : border_gaps(grid)) doors.insert(doors.end(), gap.begin(), gap.end());
  if (doors.empty())
    throw InputError("a coloured mark lies outside the maze, which has no door")
        .advising("give {} and {}", {{"start"}, {"goal"}});
  return std::ranges::min(doors, {}, distance);
}

/// Where no start is marked, a spot that is left over may be an end that would otherwise be
/// guessed.
void refuse_spare_marks(std::vector<Blob> spots, Box box, const ReadOptions& options,
                        const Sketch& sketch) {
  std::erase_if(spots, [&](const Blob& spot) {
    const auto holds = [&](auto end) { return end && spot.box.contains(*end + box.first); };
    return holds(options.start) || holds(options.goal);
  });
  if (spots.empty() || sketch.has_ends(options)) return;
  const auto place = [&](const Blob& spot) {
    return setting_of(inside(spot.cells[0], box, sketch.grid));
  };
  Doubt doubt(InputError("it is not clear what its coloured spots mark")
                  .advising("{} and {} give the ends", {{"start"}, {"goal"}}));
  if (options.start || options.goal || !sketch.goals.empty()) {
    for (const Blob& spot : spots)
      doubt.readings.push_back({{options.start ? "goal" : "start", place(spot)}});
  } else if (spots.size() == 2) {
    doubt.readings = {{{"start", place(spots[0])}, {"goal", place(spots[1])}}};
  }
  throw Doubt(doubt);
}

void take_marks(const Picture& picture, Tones walls, Box box, const ReadOptions& options,
                Sketch& sketch) {
  const auto spots_of = [&](Tone tone) {
    return walls[tone] || (options.start && options.goal) ? std::vector<Blob>{}
                                                          : marks_of(picture, tone);
  };
  auto starts = spots_of(green);
  auto goals = spots_of(red);
  if (picture.counts[green] == 0) {
    // A path that shades from another colour into red has a red end, and no mark.
    if (std::ranges::any_of(goals, &Blob::touches_other_colour)) goals.clear();
    // With no red goal, spots of another colour are likelier arrows at the two doors.
    if (!goals.empty() || border_gaps(sketch.grid).size() != 2) starts = spots_of(other_colour);
  }
  // Of two red spots and no other, one may be the start.
  if (starts.empty() && goals.size() > 1 && !options.start) std::swap(starts, goals);
  if (starts.size() == 1 && (picture.counts[green] > 0 || !goals.empty()) && !options.start)
    sketch.start = inside(starts[0].cells[0], box, sketch.grid);
  for (const Blob& goal : goals) {
    if (!box.contains(goal.cells[0]))
      sketch.goals.push_back(inside(goal.cells[0], box, sketch.grid));
    for (const Cell cell : goal.cells) {
      if (box.contains(cell)) sketch.goals.push_back(cell - box.first);
    }
  }
  sketch.marked_by = "marked in colour";
  if (!sketch.start) refuse_spare_marks(starts, box, options, sketch);
}

Sketch sketch_of(const Picture& picture, bool are_walls_light, const ReadOptions& options) {
  const Size size = picture.raster.size;
  Sketch sketch{Grid(size)};
  const Tones walls = wall_tones(picture.counts, are_walls_light, sketch.notes);
  const std::uint8_t* tone = picture.raster.values.data();
  for (int row = 0; row < size.height; ++row) {
    const auto words = sketch.grid.row(row);
    for (int col = 0; col < size.width; ++col)
      words[col / 64] |= (walls[*tone++] ? 0 : 1ULL) << col % 64;
  }
  if (options.keeps_margins) return sketch;
  if (sketch.grid.open_count() == size.cells() && picture.counts[light] > 0 &&
      picture.counts[white] > 0)
    throw InputError("none of its pixels is dark enough to be a wall; make its walls black");

  const Box box = outer_wall_of(sketch.grid).value_or(Box{{0, 0}, size.cell_at(size.cells() - 1)});
  if (box.size() != size) {
    sketch.grid = cropped(sketch.grid, box);
    sketch.notes.push_back(
        fmt::format("cropped the {} picture to its walls, so cell (0,0) is its pixel {}",
                    to_string(size), to_string(box.first)));
  }
  refuse_grid_lines(sketch.grid);
  take_marks(picture, walls, box, options, sketch);
  return sketch;
}

/// A picture is never turned inside out unasked, however well that would suit it.
void require_dark_walls(const Sketch& sketch, const Picture& picture, const ReadOptions& options) {
  constexpr int custom_of_dark_walls = 4;
  Evidence dark{.custom = custom_of_dark_walls};
  dark.weigh([&] { return sketch; }, options);
  // A roomy maze may well shut in an end that is marked.
  if (dark.shape >= roomy_inside && dark.flaws < end_on_wall &&
      (dark.absurdity.empty() || sketch.has_ends(options)))
    return;
  Evidence inverse;
  const bool has_inverse =
      inverse.weigh([&] { return sketch_of(picture, true, options); }, options) &&
      inverse.absurdity.empty();
  // Where the ends are known, a lack of path tells as much against a picture as any flaw.
  const bool has_rival = has_inverse && (!dark.outweighs(inverse) || dark.flaws > inverse.flaws);
  if (!has_rival && (dark.absurdity.empty() || dark.flaws == end_on_wall)) return;
  const bool is_worth_trying = has_rival && (inverse.shape > dark.shape || dark.shape == 0);
  const std::string cause = dark.absurdity.empty()
                                ? "it could have light walls on a dark floor"
                                : "with dark pixels as the wall, " + dark.absurdity;
  throw Doubt(
      InputError("{}", cause)
          .advising("{} says whether its walls are dark or light, and {} and {} give the ends",
                    {{"wall"}, {"start"}, {"goal"}}),
      is_worth_trying ? std::vector<Reading>{{{"wall", "light"}}} : std::vector<Reading>{});
}

}  // namespace

Sketch read_picture(std::string_view bytes, const ReadOptions& options) {
  std::bitset<256> greys;
  Picture picture{decode_picture(bytes, [&](Pixel pixel) { return tone_of(pixel, greys); })};
  auto& [raster, counts] = picture;
  for (const std::uint8_t tone : raster.values) ++counts[tone];
  if (!(options.start && options.goal) && greys.count() > 100 &&
      2 * (counts[dark] + counts[light]) > raster.values.size()) {
    throw InputError(
        "it is mostly shades of grey, like a photograph; make its walls black and its floor white");
  }

  const std::string wall = lower_case(options.wall);
  const bool are_walls_light = wall == "light" || wall == "white";
  Sketch sketch = sketch_of(picture, are_walls_light, options);
  if (options.keeps_margins) return sketch;
  if (options.expects_path) refuse_way_round(sketch, options);
  if (!are_walls_light && wall != "dark" && wall != "black")
    require_dark_walls(sketch, picture, options);

  // In a scan or a screenshot, the first open pixel is seldom where the maze starts.
  const Grid& grid = sketch.grid;
  const bool is_illustration = std::min(grid.width(), grid.height()) >= 50 &&
                               (greys.count() > 4 || grid.size() != raster.size);
  if (!sketch.has_ends(options) &&
      (is_illustration ? !outer_wall_of(grid) || border_gaps(grid).size() > 2
                       : is_surrounded_by_floor(grid) && !outer_wall_of(grid))) {
    throw InputError(
        "it has neither green and red marks nor an outer wall with two gaps, so its ends are not "
        "clear")
        .advising("give {} and {}", {{"start"}, {"goal"}});
  }
  return sketch;
}

}  // namespace mazemark::formats
