// Moving AI .map files (Sturtevant, 2012).
#include <algorithm>

#include "mazemark/text.hpp"
#include "readers.hpp"

namespace mazemark {
namespace formats {
namespace {

struct Header {
  std::optional<std::uint64_t> width;
  std::optional<std::uint64_t> height;
  Lines rows;
};

/// Skips a title. Empty unless two header lines stand near the top.
Lines from_header(Lines lines) {
  const auto is_header_line = [](const Line& line) {
    const auto fields = words(line.text.substr(0, 80));
    const std::string key = fields.size() == 2 ? lower_case(fields[0]) : "";
    return key == "type" || key == "height" || key == "width";
  };
  const Lines head = head_of(lines);
  if (std::ranges::count_if(head, is_header_line) < 2) return {};
  return lines.subspan(std::ranges::find_if(head, is_header_line) - head.begin());
}

Header read_header(Lines lines) {
  Header header;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const std::string text = lower_case(lines[i].text);
    const auto fields = words(text);
    if (fields.empty()) continue;
    if (fields.size() == 1 && fields[0] == "map") {
      if (!header.width || !header.height)
        fail(lines[i].number, "the width and height must come before 'map'");
      header.rows = lines.subspan(i + 1);
      return header;
    }
    if (fields.size() == 2 && fields[0] == "type") {
      if (fields[1] != "octile")
        fail(lines[i].number, "the map's type is '{}'; only octile is known", excerpt(fields[1]));
    } else if (fields.size() == 2 && (fields[0] == "width" || fields[0] == "height") &&
               to_whole(fields[1])) {
      (fields[0] == "width" ? header.width : header.height) = to_whole(fields[1]);
    } else {
      fail(lines[i].number, "expected 'height N', 'width N' or 'map', not '{}'", excerpt(text));
    }
  }
  fail(lines.back().number, "the line 'map' is missing");
}

Row read_row(const Line& line, std::size_t width) {
  Row row{line.number, std::string(trim(line.text))};
  if (row.cells.size() != width) {
    fail(line.number, "the row has {} cells, but the header's width is {}", row.cells.size(),
         width);
  }
  for (std::size_t col = 0; col < width; ++col) {
    const bool is_open = std::string_view(".GSgs").find(row.cells[col]) != std::string_view::npos;
    if (!is_open && std::string_view("@OTWotw").find(row.cells[col]) == std::string_view::npos) {
      throw unknown_character(line.number, row.cells, col,
                              "a map holds . G S (open) and @ O T W (blocked)");
    }
    row.cells[col] = is_open ? '.' : '#';
  }
  return row;
}

}  // namespace

bool is_movingai_map(Lines lines) { return !from_header(lines).empty(); }

Sketch read_movingai_map(Lines lines) {
  const Header header = read_header(from_header(lines));
  const Size size = checked_size(*header.width, *header.height);
  std::vector<Row> rows;
  for (const Line& line : header.rows) {
    if (!trim(line.text).empty()) rows.push_back(read_row(line, size.width));
  }
  if (std::ssize(rows) != size.height) {
    fail(lines.back().number, "the map has {} rows, but the header's height is {}", rows.size(),
         size.height);
  }
  Sketch sketch = sketch_of(rows);
  sketch.notes.emplace_back("'@OTW' is wall, '.GS' is floor");
  return sketch;
}

}  // namespace formats

std::string write_movingai_map(const Grid& grid) {
  std::string text =
      fmt::format("type octile\nheight {}\nwidth {}\nmap\n", grid.height(), grid.width());
  for (int row = 0; row < grid.height(); ++row) text += draw_row(grid, row) + '\n';
  std::ranges::replace(text, '#', '@');
  return text;
}

}  // namespace mazemark
