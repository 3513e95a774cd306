// A picture has a pixel for each cell. Dark is wall; strong green marks the start, and strong red
// the goal; a drawn path is open.
#include <algorithm>
#include <bitset>

#include "crop.hpp"
#include "mazemark/regions.hpp"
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

/// Says which tones are walls.
std::bitset<tone_count> wall_tones(const Counts& counts, std::vector<std::string>& notes) {
  std::bitset<tone_count> walls;
  const auto commonest =
      static_cast<Tone>(std::max_element(counts.begin() + green, counts.end()) - counts.begin());
  const bool has_light = counts[light] + counts[unknown_grey] + counts[white] > 0;
  if (has_light && 10 * (counts[black] + counts[dark]) < counts[commonest] &&
      counts[commonest] > 4) {
    walls.set(commonest);
    notes.emplace_back("the commonest strong colour is wall, as almost nothing is dark");
  } else {
    notes.emplace_back("dark pixels are wall");
  }
  walls.set(black).set(dark);
  if (counts[white] > 0 && counts[unknown_grey] > counts[dark] + counts[light]) {
    walls.set(unknown_grey);
    notes.emplace_back("grey 205 is wall too, as a robot's map has it for the unknown");
  }
  return walls;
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
std::vector<Blob> marks_of(const Raster& raster, Tone tone, const Counts& counts) {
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

void take_marks(const Raster& raster, const Counts& counts, std::bitset<tone_count> walls, Box box,
                const ReadOptions& options, Sketch& sketch) {
  auto starts =
      walls[green] || options.start ? std::vector<Blob>{} : marks_of(raster, green, counts);
  auto goals = walls[red] || options.goal ? std::vector<Blob>{} : marks_of(raster, red, counts);
  // A path that shades from another colour into red has a red end, and no mark.
  if (counts[green] == 0 && std::ranges::any_of(goals, &Blob::touches_other_colour)) goals.clear();
  // Beside a red goal and no green, one spot of another colour is the start.
  if (counts[green] == 0 && !goals.empty() && !options.start && !walls[other_colour]) {
    if (auto spots = marks_of(raster, other_colour, counts); spots.size() == 1) starts = spots;
  }
  const bool is_other_a_mark = counts[green] == 0 && !starts.empty();
  if (starts.size() > 1) {
    throw InputError("it has {} green marks, so the start is not clear", starts.size())
        .advising("give {}", {{"start"}});
  }
  if (!starts.empty()) sketch.start = inside(starts[0].cells[0], box, sketch.grid);
  for (const Blob& goal : goals) {
    if (box.nearest_to(goal.cells[0]) != goal.cells[0])
      sketch.goals.push_back(inside(goal.cells[0], box, sketch.grid));
    for (const Cell cell : goal.cells) {
      if (box.nearest_to(cell) == cell) sketch.goals.push_back(cell - box.first);
    }
  }
  sketch.marked_by = "marked in colour";
  const bool has_path = (counts[other_colour] > 0 && !walls[other_colour] && !is_other_a_mark) ||
                        (counts[red] > 0 && goals.empty() && !walls[red] && !options.goal);
  if (has_path) sketch.notes.emplace_back("a drawn path of a strong colour is open");
}

/// Where there is no rule for the ends to go by, a picture that is not a plain maze is refused.
/// An illustration has shades or a margin, which a plain dump of a grid has not.
void require_plain_maze(const Sketch& sketch, bool has_outer_wall, bool is_illustration) {
  const auto refuse = [](std::string_view cause) {
    return InputError("{}", cause)
        .advising("to solve it as it stands, give {} and {}", {{"start"}, {"goal"}});
  };
  const Grid& grid = sketch.grid;
  if (!has_outer_wall && is_surrounded_by_floor(grid))
    throw refuse("its walls make no rectangle, so a path could go round the outside");
  constexpr int least_side_of_illustration = 50;
  const bool is_large = std::min(grid.width(), grid.height()) >= least_side_of_illustration;
  if (is_large && 20 * grid.open_count() < grid.size().cells() && is_illustration)
    throw refuse("almost all of it is dark, and dark is read as wall");
  const Grid inverse = inverted(grid);
  const auto frame = outer_wall_of(inverse);
  // A small picture is doubted only if, as it is read, its two gaps are not joined.
  const auto is_split = [&] {
    const auto gaps = border_gaps(grid);
    return gaps.size() == 2 && !region_of(grid, gaps[0][0]).is_open(gaps[1][0]);
  };
  if (frame && (is_large || is_split()) && frame->size().cells() > grid.size().cells() / 2) {
    const Grid framed = cropped(inverse, *frame);
    if (border_gaps(framed).size() == 2 &&
        (!has_outer_wall || 2 * framed.open_count() >= framed.size().cells()))
      throw refuse(
          "it looks like light walls on a dark floor, but dark is read as wall; invert it");
  }
  // In a scan or a screenshot, the first open pixel is seldom where the maze starts.
  if (is_large && is_illustration && (!has_outer_wall || border_gaps(grid).size() > 2))
    throw refuse(
        "it has neither green and red marks nor an outer wall with two gaps, so its ends are not "
        "clear");
}

}  // namespace

Sketch read_picture(std::string_view bytes, const ReadOptions& options) {
  std::bitset<256> greys;
  const Raster raster = decode_picture(bytes, [&](Pixel pixel) { return tone_of(pixel, greys); });
  Counts counts{};
  for (const std::uint8_t tone : raster.values) ++counts[tone];

  Sketch sketch{Grid(raster.size)};
  const auto walls = wall_tones(counts, sketch.notes);
  const std::uint8_t* tone = raster.values.data();
  for (int row = 0; row < raster.size.height; ++row) {
    const auto words = sketch.grid.row(row);
    for (int col = 0; col < raster.size.width; ++col)
      words[col / 64] |= (walls[*tone++] ? 0 : 1ULL) << col % 64;
  }
  if (options.keeps_margins) return sketch;

  const bool has_ends = options.start && options.goal;
  if (!has_ends && greys.count() > 100 && 2 * (counts[dark] + counts[light]) > raster.values.size())
    throw InputError(
        "it is mostly shades of grey, like a photograph; make its walls black and its floor white");
  if (sketch.grid.open_count() == raster.values.size() && counts[light] > 0 && counts[white] > 0)
    throw InputError("none of its pixels is dark enough to be a wall; make its walls black");

  const auto outer_wall = outer_wall_of(sketch.grid);
  const Box box = outer_wall.value_or(Box{{0, 0}, {raster.size.height - 1, raster.size.width - 1}});
  if (box.size() != raster.size) {
    sketch.grid = cropped(sketch.grid, box);
    sketch.notes.push_back(
        fmt::format("cropped the {} picture to its walls, so cell (0,0) is its pixel {}",
                    to_string(raster.size), to_string(box.first)));
  }
  take_marks(raster, counts, walls, box, options, sketch);
  if (counts[green] + counts[red] == 0 && !walls[other_colour] && !options.start && !options.goal &&
      !marks_of(raster, other_colour, counts).empty() && border_gaps(sketch.grid).size() != 2) {
    throw InputError("it has a mark that is neither green nor red, so its ends are not clear")
        .advising("give {} and {}", {{"start"}, {"goal"}});
  }
  if (!has_ends && (!sketch.start || sketch.goals.empty()))
    require_plain_maze(sketch, outer_wall.has_value(),
                       greys.count() > 4 || box.size() != raster.size);
  return sketch;
}

}  // namespace mazemark::formats
