// The one entry point: recognises a format and hands over to its reader.
#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <memory>

#include "cost_legend.hpp"
#include "mazemark/input_record.hpp"
#include "pictures/raster.hpp"
#include "readers.hpp"

namespace mazemark {
namespace {

using namespace formats;

MazeFile one_maze(std::string_view format, Sketch sketch, const ReadOptions& options) {
  if (!options.costs.empty() && sketch.grid.terrain() == nullptr)
    throw InputError("it is read as a {}, which has no symbols or numbers to be costs", format);
  MazeFile file{std::string(format), {Query{settle_endpoints(sketch, options)}}};
  file.notes = std::move(sketch.notes);
  return file;
}

Lines chosen(Lines lines, LineRange range) {
  if (range.first > lines.size() || (range.last > lines.size() && range.last != SIZE_MAX))
    throw InputError("it has no line {}, as it has only {}", std::max(range.first, range.last),
                     lines.size());
  return lines.first(std::min(range.last, lines.size())).subspan(range.first - 1);
}

MazeFile read_text(Lines lines, const ReadOptions& options) {
  if (is_movingai_map(lines))
    return one_maze(movingai_map_format, read_movingai_map(lines, options), options);
  if (is_json_lines(lines)) return {"JSON lines", read_json_lines(lines, options)};
  if (auto sketch = read_pyamaze(lines))
    return one_maze("pyamaze table", std::move(*sketch), options);
  if (auto sketch = options.costs.empty() ? read_hex_walls(lines, options) : std::nullopt)
    return one_maze("walls in hex", std::move(*sketch), options);
  if (auto sketch = read_literal(lines, options))
    return one_maze("list in code", std::move(*sketch), options);
  if (options.costs == numbers_as_costs)
    return one_maze("table of costs", read_cost_table(lines, options), options);

  std::string priced;
  for (const auto& [symbol, cost] : legend_in(options)) priced += symbol;
  const Body body = body_of(lines, priced);
  auto drawn = priced.empty() ? read_line_drawing(body, options) : std::nullopt;
  if (!drawn) return one_maze("text", read_drawing(body, options), options);
  apply_statements(body, options, *drawn);
  return one_maze("line drawing", std::move(*drawn), options);
}

MazeFile read_text_or_name_it(Lines lines, const ReadOptions& options) {
  lines = chosen(lines, options.lines.value_or(LineRange{}));
  try {
    return read_text(lines, options);
  } catch (const InputError&) {
    if (!options.wall.empty() || !options.costs.empty() || !is_list_of_coordinates(lines)) throw;
    throw InputError(
        "it seems to be a list of coordinates or edges; save the maze with a symbol for each cell");
  }
}

std::vector<Line> text_lines(std::string_view bytes, const ReadOptions& options) {
  refuse_foreign(bytes, options.lines.has_value());
  std::vector<Line> lines = lines_of(bytes);
  if (lines.empty()) throw InputError("there is no maze in it");
  return lines;
}

MazeFile recognise(std::string_view bytes, const std::string& path, const ReadOptions& options) {
  if (is_npy(bytes)) return read_npy(bytes, options);
  const auto picture = picture_format(bytes);
  if (picture && options.lines) throw InputError("a picture has no lines to choose from");
  if (picture) return one_maze(*picture, read_picture(bytes, options), options);
  if (auto sketch = read_maz(bytes))
    return one_maze("micromouse .maz", std::move(*sketch), options);

  const std::vector<Line> lines = text_lines(bytes, options);
  if (is_movingai_scenario(lines)) return read_movingai_scenario(lines, path, options);
  if (!is_ros_map(lines)) return read_text_or_name_it(lines, options);
  std::vector<std::string> pictures;
  Sketch sketch = read_ros_map(bytes, path, pictures);
  if (options.expects_path && !sketch.has_ends(options)) {
    throw InputError("it is a ROS map, which has no start or goal")
        .advising("give two free pixels with {} and {}", {{"start"}, {"goal"}});
  }
  MazeFile file = one_maze("ROS map", std::move(sketch), options);
  file.maps = pictures;
  return file;
}

/// A doubt becomes an error whose advice has been tried.
MazeFile read_or_advise(const std::function<MazeFile(const ReadOptions&)>& read,
                        std::size_t file_size, std::string_view name, const ReadOptions& options) {
  try {
    return read(options);
  } catch (const Doubt& doubt) {
    throw with_tried_readings(doubt, options, file_size, read).in(name);
  } catch (const InputError& error) {
    throw error.in(name);
  }
}

}  // namespace

std::string read_file(const std::string& path) {
  InputRecord::add(path);
  const auto require_within_limit = [&](std::uint64_t size) {
    constexpr std::uint64_t max_bytes = 3 * max_cells;  // This holds the largest maze as "0, 1, ".
    if (size > max_bytes) throw InputError("{} is past the limit of 3 GiB a file", path);
  };
  const std::string name = path == "-" ? "/dev/stdin" : path;
  std::error_code reported_by_open;
  if (std::filesystem::is_regular_file(name, reported_by_open))
    require_within_limit(std::filesystem::file_size(name));
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> opened(
      path == "-" ? nullptr : std::fopen(path.c_str(), "rb"), std::fclose);
  std::FILE* const file = path == "-" ? stdin : opened.get();

  std::string bytes;
  std::array<char, 1U << 16U> chunk;  // NOLINT(*-member-init): filled by fread
  while (file != nullptr && std::feof(file) == 0 && std::ferror(file) == 0) {
    bytes.append(chunk.data(), std::fread(chunk.data(), 1, chunk.size(), file));
    require_within_limit(bytes.size());
  }
  if (file == nullptr || std::ferror(file) != 0) {
    throw InputError("cannot read {}: {}", path, std::strerror(errno));
  }
  return bytes;
}

MazeFile parse_mazes(std::string_view bytes, const std::string& path, const ReadOptions& options) {
  const auto read = [&](const ReadOptions& tried) { return recognise(bytes, path, tried); };
  return read_or_advise(read, bytes.size(), path == "-" ? "standard input" : path, options);
}

MazeFile parse_typed_mazes(std::string_view text, const std::string& name,
                           const ReadOptions& options) {
  const auto read = [&](const ReadOptions& tried) {
    return read_text_or_name_it(text_lines(text, tried), tried);
  };
  return read_or_advise(read, text.size(), name, options);
}

}  // namespace mazemark
