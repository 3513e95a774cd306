// Moving AI .scen files (Sturtevant, 2012): queries on maps, each with its optimal octile cost.
#include <algorithm>
#include <cmath>
#include <filesystem>
#include <map>

#include "mazemark/shortest.hpp"
#include "mazemark/text.hpp"
#include "readers.hpp"

namespace mazemark {
namespace formats {
namespace {

namespace fs = std::filesystem;

struct ScenarioRow {
  std::optional<std::uint64_t> bucket;
  std::string map;
  /// Version 0 states none.
  std::optional<Size> size;
  Cell start;
  Cell goal;
  double cost = 0;
};

std::vector<std::string_view> fields_of(std::string_view text, std::size_t count) {
  // The comma comes last: beside another separator it is a decimal comma.
  for (const std::string_view separators : {"\t;", " \t", ","}) {
    auto fields = words(text, separators);
    for (std::string_view& field : fields) field = trim(field, " \"");
    std::erase(fields, std::string_view{});
    if (fields.size() != count) continue;
    for (std::string_view& field : fields) field = trim(field, ",");
    return fields;
  }
  throw InputError("a row has {} fields: bucket, map, {}start x and y, goal x and y, cost", count,
                   count == 9 ? "width, height, " : "");
}

ScenarioRow parse_row(std::string_view text, bool has_size) {
  auto fields = fields_of(text, has_size ? 9 : 7);
  if (!has_size) fields.insert(fields.begin() + 2, 2, "");
  const auto whole = [&](std::size_t index, std::string_view what) {
    return static_cast<int>(parse_whole(fields[index], what, 0, INT32_MAX));
  };
  std::string map(fields[1]);
  std::ranges::replace(map, '\\', '/');
  std::string cost(fields[8]);
  std::ranges::replace(cost, ',', '.');
  return {to_whole(fields[0]),
          map,
          has_size ? std::optional(checked_size(whole(2, "the width"), whole(3, "the height")))
                   : std::nullopt,
          {whole(5, "start y"), whole(4, "start x")},
          {whole(7, "goal y"), whole(6, "goal x")},
          parse_real(cost, "the cost", 0, 2.0 * max_cells)};
}

/// Loads each map once.
class MapCache {
 public:
  MapCache(const std::string& scenario, const ReadOptions& options,
           std::vector<std::string>& paths_read)
      : folder_(fs::path(scenario).parent_path()), options_(options), paths_read_(paths_read) {}

  std::shared_ptr<const Grid> map_for(const ScenarioRow& row) {
    const Size size = row.size.value_or(Size{});
    auto& grid = grids_[{row.map, size.width, size.height}];
    if (!grid) grid = find(row);
    return grid;
  }

 private:
  /// Beside the scenario comes first, as the named folder may hold another map of that name.
  std::shared_ptr<const Grid> find(const ScenarioRow& row) {
    const fs::path named = row.map;
    const fs::path map_folder = options_.map_folder;
    std::vector paths{folder_ / named.filename(), folder_ / named, named};
    if (!map_folder.empty()) {
      // The public sets keep maps in a folder for each family, as they do scenarios.
      const fs::path family =
          fs::absolute(folder_ / "x").lexically_normal().parent_path().filename();
      paths.insert(paths.end(), {map_folder / family / named.filename(), map_folder / named,
                                 map_folder / named.filename()});
    }
    std::string fault =
        fmt::format("its map {} is not beside the scenario{}", excerpt(named.filename().string()),
                    map_folder.empty() ? "; name its folder with --map-dir"
                                       : ", nor in " + map_folder.string());
    for (const fs::path& path : paths) {
      std::error_code unusable_name;
      if (!fs::is_regular_file(path, unusable_name)) continue;
      Grid grid = read_map(path);
      if (grid.size() == row.size.value_or(grid.size())) {
        paths_read_.push_back(path);
        return std::make_shared<const Grid>(std::move(grid));
      }
      fault = fmt::format("the row is for a {} map, but {} is {}", to_string(*row.size),
                          path.string(), to_string(grid.size()));
    }
    throw InputError("{}", fault);
  }

  [[nodiscard]] Grid read_map(const std::string& path) const {
    const std::string bytes = read_file(path);
    try {
      const auto lines = lines_of(bytes);
      if (!is_movingai_map(lines)) throw InputError("it is not a Moving AI map");
      return read_movingai_map(lines, options_).grid;
    } catch (const InputError& error) {
      throw error.in(path);
    }
  }

  fs::path folder_;
  const ReadOptions& options_;
  std::vector<std::string>& paths_read_;
  std::map<std::tuple<std::string, int, int>, std::shared_ptr<const Grid>> grids_;
};

bool is_version_line(const Line& line) {
  const auto fields = words(line.text.substr(0, 80), " \t,;\"");
  return fields.size() == 2 && lower_case(fields[0]) == "version" && to_real(fields[1]);
}

double version_in(const Line& line) {
  return to_real(words(line.text.substr(0, 80), " \t,;\"")[1]).value();
}

/// The version line and what follows, which has to name a map.
Lines from_version_line(Lines lines) {
  const Lines head = head_of(lines);
  const auto version = std::ranges::find_if(head, is_version_line);
  return version == head.end() ? Lines{} : lines.subspan(version - head.begin());
}

/// Version 0 has no version line, so its first row must tell.
bool is_row_without_size(std::string_view text) {
  const auto fields = words(text.substr(0, 4096), " \t,;\"");
  return fields.size() == 7 && lower_case(fields[1]).ends_with(".map") && to_whole(fields[2]);
}

}  // namespace

bool is_movingai_scenario(Lines lines) {
  if (is_row_without_size(first_text(lines))) return true;
  lines = from_version_line(lines);
  if (lines.empty()) return false;
  // Version 2 begins with other lines than queries.
  const auto is_query = [](const Line& line) {
    return line.text.starts_with("Q ") || line.text.starts_with("Q\t");
  };
  if (version_in(lines[0]) == 2 && std::ranges::any_of(lines, is_query)) return true;
  const std::string first_row = lower_case(first_text(lines.subspan(1)));
  return first_row.empty() || first_row.find(".map") != std::string::npos;
}

MazeFile read_movingai_scenario(Lines lines, const std::string& path, const ReadOptions& options) {
  if (options.start || options.goal) {
    throw InputError("a scenario has its own endpoints; to choose others, name its map");
  }
  double version = 0;
  if (const Lines stated = from_version_line(lines); !stated.empty()) {
    version = version_in(stated[0]);
    if (version == 2)
      fail(stated[0].number,
           "version 2 is for maps that change between queries, which mazemark does not run");
    if (version != 0 && version != 1)
      fail(stated[0].number, "the version is {}; only 0 and 1 are known", version);
    lines = stated.subspan(1);
  }

  MazeFile file{"Moving AI scenario"};
  MapCache maps(path, options, file.maps);
  for (const Line& line : lines) {
    if (is_blank(line.text) || !options.lines.value_or(LineRange{}).contains(line.number)) continue;
    Query query{.instance = {}, .line = line.number};
    try {
      const ScenarioRow row = parse_row(line.text, version == 1);
      query.instance = {maps.map_for(row), row.start, row.goal, Moves::eight};
      query.scenario = {fs::path(row.map).filename(), row.bucket, row.cost};
      if (!options.costs.empty()) query.scenario->published_cost.reset();
    } catch (const InputError& error) {
      throw error.in(fmt::format("line {}", line.number));
    }
    try {
      require_open_endpoints(query.instance);
      file.queries.push_back(std::move(query));
    } catch (const InputError& error) {
      file.unusable_rows.push_back(fmt::format("line {}: {}", line.number, error.what()));
    }
  }
  if (file.queries.empty() && file.unusable_rows.empty() && options.lines)
    throw InputError("it has no query on line {}", to_string(*options.lines));
  if (file.queries.empty()) {
    throw InputError("{}",
                     file.unusable_rows.empty() ? "it has no queries" : file.unusable_rows[0]);
  }
  return file;
}

}  // namespace formats

std::string write_movingai_scenario(Instance instance, std::string_view map_name) {
  instance.moves = Moves::eight;
  return "version 1\n" +
         write_movingai_query(instance, map_name, lowest_cost(instance).value_or(Cost{}).value());
}

std::string write_movingai_query(const Instance& query, std::string_view map_name, double cost) {
  return fmt::format("{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\t{:.8f}\n", static_cast<int>(cost / 4),
                     map_name, query.grid->width(), query.grid->height(), query.start.col,
                     query.start.row, query.goal.col, query.goal.row, cost);
}

}  // namespace mazemark
