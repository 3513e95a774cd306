// One JSON object a line, each with "rows" of # and ., "start", "goal", "moves" and
// any "rules" and "costs".
#include <fmt/compile.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cost_legend.hpp"
#include "mazemark/terrain.hpp"
#include "mazemark/text.hpp"
#include "readers.hpp"

namespace mazemark {
namespace formats {
namespace {

using Json = nlohmann::json;

std::optional<Cell> cell_at(const Json& object, const std::string& key) {
  if (!object.contains(key)) return std::nullopt;
  const Json& pair = object.at(key);
  if (!pair.is_array() || pair.size() != 2 || !pair[0].is_number() || !pair[1].is_number()) {
    throw InputError("{} must be [row, col]", key);
  }
  return parse_cell(fmt::format("{},{}", pair[0].get<double>(), pair[1].get<double>()), key);
}

void lay_listed_costs(Grid& grid, const std::vector<std::vector<double>>& costs, std::size_t line) {
  const auto fits = [&](const auto& row) { return std::ssize(row) == grid.width(); };
  if (std::ssize(costs) != grid.height() || !std::ranges::all_of(costs, fits))
    fail(line, "costs must be {} lists of {} numbers, as the rows are", grid.height(),
         grid.width());
  grid.lay_terrain([&](int row, std::span<double> out) {
    std::ranges::transform(costs[row], out.begin(), cost_or_wall);
  });
}

Instance read_object(const Line& line, ReadOptions options) {
  std::vector<Row> rows;
  Rules moves;
  std::vector<std::vector<double>> costs;
  try {
    const Json object = Json::parse(line.text);
    if (object.contains("costs") && !object.at("costs").is_null()) object.at("costs").get_to(costs);
    for (auto& cells : object.at("rows").get<std::vector<std::string>>())
      rows.push_back({line.number, std::move(cells)});
    if (!options.start) options.start = cell_at(object, "start");
    for (const char* key : {"goal", "end", "exit", "finish", "target"}) {
      if (!options.goal) options.goal = cell_at(object, key);
    }
    const Json rules = object.value("rules", Json());
    moves = parse_rules(fmt::format("{}", object.value("moves", 4.0)),
                        rules.is_null() ? "" : rules.get<std::string>());
  } catch (const Json::exception& error) {
    fail(line.number, "expected one whole JSON object a line, with rows, start and goal: {}",
         excerpt(error.what(), 200));
  } catch (const InputError& error) {
    fail(line.number, "{}", error.what());
  }
  for (const Row& row : rows) {
    const std::size_t column = row.cells.find_first_not_of("#.");
    if (column != std::string::npos)
      throw unknown_character(row.line, row.cells, column, "rows hold # and .");
  }
  Sketch sketch = sketch_of(rows);
  if (!costs.empty()) lay_listed_costs(sketch.grid, costs, line.number);
  Instance instance = settle_endpoints(sketch, options);
  instance.moves = moves;
  return instance;
}

}  // namespace

bool is_json_lines(Lines lines) {
  return std::ranges::any_of(head_of(lines), [](const Line& line) {
    // Other JSON has "rows" as a count, or has an object over many lines.
    const std::size_t key = line.text.find("\"rows\"");
    if (key == std::string_view::npos || line.text.find('{') > key) return false;
    const std::string_view rest = trim(line.text.substr(key + 6), " \t:");
    return rest.starts_with('[') ? trim(rest.substr(1)).starts_with('"')
                                 : rest.find('[') == std::string_view::npos &&
                                       rest.find('}') != std::string_view::npos;
  });
}

std::vector<Query> read_json_lines(Lines lines, const ReadOptions& options) {
  if (!options.costs.empty()) throw InputError("JSON lines hold their own costs, so give none");
  std::vector<Query> queries;
  for (const Line& line : lines) {
    const bool is_title_or_fence = line.text.find_first_of("{}[]\"") == std::string_view::npos;
    if (!is_title_or_fence) queries.push_back({read_object(line, options), line.number});
  }
  return queries;
}

}  // namespace formats

std::string write_json_line(const Instance& instance, const std::string& id,
                            const std::optional<Path>& path) {
  using Json = nlohmann::json;
  // A tree of all the rows and cells would take ten times as long as making the maze.
  const auto& [grid, start, goal, moves] = instance;
  std::string line = id.empty() ? "{" : R"({"maze":)" + Json(id).dump() + ',';
  const auto out = std::back_inserter(line);
  for (int row = 0; row < grid->height(); ++row)
    line.append(row == 0 ? R"("rows":[")" : R"(",")").append(draw_row(*grid, row));
  fmt::format_to(out, R"("],"start":[{},{}],"goal":[{},{}],"moves":{})", start.row, start.col,
                 goal.row, goal.col, direction_count(moves));
  if (!moves.is_plain()) line += R"(,"rules":)" + Json(moves.parameters()).dump();
  if (const Terrain* const terrain = grid->terrain()) {
    Json costs;
    for (int row = 0; row < grid->height(); ++row) {
      Json& cells = costs.emplace_back();
      // JSON has no infinity.
      for (const double cost : terrain->row(row))
        cells.push_back(cost == Terrain::wall ? Json(0)
                        : terrain->is_whole() ? Json(std::llround(cost))
                                              : Json(cost));
    }
    line += R"(,"costs":)" + costs.dump();
  }
  if (!path) return line + "}\n";
  line += R"(,"path":)";
  for (const Cell& cell : *path)
    fmt::format_to(out, FMT_COMPILE("{}[{},{}]"), &cell == path->data() ? '[' : ',', cell.row,
                   cell.col);
  return line + (path->empty() ? "null}\n" : "]}\n");
}

}  // namespace mazemark
