// Moving AI .map files (Sturtevant, 2012).
#include <algorithm>
#include <cctype>

#include "cost_legend.hpp"
#include "mazemark/terrain.hpp"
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
      fail(lines[i].number, "a Moving AI map has 'height N', 'width N' or 'map' here, not '{}'",
           excerpt(text));
    }
  }
  fail(lines.back().number, "the line 'map' is missing");
}

/// A character that a map may not hold costs 0.
using CostsByCode = std::array<double, 256>;

CostsByCode costs_by_code(CostLegend legend) {
  std::erase_if(legend, [](const auto& entry) { return entry.first.size() > 1; });
  CostsByCode costs{};
  const auto set_both_cases = [&](unsigned char code, double cost) {
    costs[std::toupper(code)] = costs[std::tolower(code)] = cost;
  };
  for (const char code : {'.', 'G', 'S'}) set_both_cases(code, 1);
  for (const char code : {'@', 'O', 'T', 'W'}) set_both_cases(code, Terrain::wall);
  for (const auto& [symbol, cost] : legend) set_both_cases(symbol[0], cost);
  for (const auto& [symbol, cost] : legend) costs[static_cast<unsigned char>(symbol[0])] = cost;
  return costs;
}

Row read_row(const Line& line, std::size_t width, const CostsByCode& costs) {
  Row row{line.number, std::string(trim(line.text))};
  if (row.cells.size() != width) {
    fail(line.number, "the row has {} cells, but the header's width is {}", row.cells.size(),
         width);
  }
  for (std::size_t col = 0; col < width; ++col) {
    if (costs[static_cast<unsigned char>(row.cells[col])] != 0) continue;
    throw unknown_character(line.number, row.cells, col,
                            "a map holds . G S (open), @ O T W (blocked), and symbols with a cost");
  }
  return row;
}

}  // namespace

bool is_movingai_map(Lines lines) { return !from_header(lines).empty(); }

Sketch read_movingai_map(Lines lines, const ReadOptions& options) {
  if (options.costs == numbers_as_costs) {
    throw InputError("a Moving AI map has symbols, not numbers")
        .advising("give their costs, as with {}", {{"costs", "T=1.5,S=2,W=4"}});
  }
  const CostsByCode costs = costs_by_code(legend_in(options));
  const Header header = read_header(from_header(lines));
  const Size size = checked_size(*header.width, *header.height);
  std::vector<Row> rows;
  for (const Line& line : header.rows) {
    if (!trim(line.text).empty()) rows.push_back(read_row(line, size.width, costs));
  }
  if (std::ssize(rows) != size.height) {
    fail(lines.back().number, "the map has {} rows, but the header's height is {}", rows.size(),
         size.height);
  }
  Sketch sketch{Grid(size)};
  for (int row = 0; row < size.height; ++row) {
    sketch.row_lines.push_back(rows[row].line);
    for (int col = 0; col < size.width; ++col) {
      if (costs[static_cast<unsigned char>(rows[row].cells[col])] != Terrain::wall)
        sketch.grid.open({row, col});
    }
  }
  if (!options.costs.empty()) lay_costs(sketch.grid, rows, costs);
  sketch.notes.push_back(
      options.costs.empty()
          ? "'@OTW' is wall, '.GS' is floor"
          : fmt::format("the costs are {}; of the rest, '@OTW' is wall and '.GS' costs 1",
                        excerpt(options.costs)));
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
