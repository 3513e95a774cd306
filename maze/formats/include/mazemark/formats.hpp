// Reading and writing maze files. Readers tell formats apart by content.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "mazemark/file_facts.hpp"
#include "mazemark/instance.hpp"

namespace mazemark {

/// The options that users can set have these names.
const std::vector<std::string>& read_option_names();
/// Throws InputError for a bad name or value.
void set_read_option(ReadOptions& options, std::string_view name, std::string_view value);

struct Query {
  Instance instance;
  /// This is its line in a file that lists queries, or 0 where the file is one maze.
  std::size_t line = 0;
  std::optional<ScenarioFacts> scenario{};
};

inline constexpr const char* movingai_map_format = "Moving AI map";

struct MazeFile {
  std::string format;
  std::vector<Query> queries{};
  /// The other files that were read for it.
  std::vector<std::string> maps{};
  /// Why each row of a scenario that cannot be run was left out.
  std::vector<std::string> unusable_rows{};
  /// These tell how a single maze was read: its walls, its ends, and what was passed over.
  std::vector<std::string> notes{};
};

/// All of a file, or of standard input for "-".
std::string read_file(const std::string& path);

/// Throws InputError with the path, the line and the cause.
MazeFile parse_mazes(std::string_view bytes, const std::string& path, const ReadOptions& options);
/// Reads only the formats that are text and name no other file.
MazeFile parse_typed_mazes(std::string_view text, const std::string& name,
                           const ReadOptions& options);

/// One row as `#` and `.`.
std::string draw_row(const Grid& grid, int row);
/// A cost from 2 to 9 is its digit. Any other but 1 is a shade from `a` to `f`.
std::string draw_row_with_terrain(const Grid& grid, int row);
bool has_digit_costs(const Terrain& terrain);

std::string write_text(const Instance& instance);
/// Flat ground is 0 and its walls are 1. With terrain, each cell is its cost, and a wall is `inf`.
std::string write_matrix(const Grid& grid);
std::string write_movingai_map(const Grid& grid);
/// The query has the cost under eight moves, as the format defines it.
std::string write_movingai_scenario(Instance instance, std::string_view map_name);
std::string write_movingai_query(const Instance& query, std::string_view map_name, double cost);
/// Leaves out an empty id and an absent path. An empty path is `null`.
std::string write_json_line(const Instance& instance, const std::string& id = "",
                            const std::optional<Path>& path = {});

std::string write_png(const Grid& grid);
/// The pixels have one grey byte or three RGB bytes a pixel.
std::string write_png(Size size, std::string_view pixels);

/// A byte a cell, in reading order.
std::string cell_bytes(const Grid& grid, char open, char wall);
void write_cell_bytes(const Grid& grid, char open, char wall, char* out);
/// These two have a double a cell, in reading order. A wall is infinite, and flat ground is 1.
void write_cell_costs(const Grid& grid, double* out);
void lay_cell_costs(Grid& grid, const void* costs);

/// NumPy pads its headers to this size too.
inline constexpr std::size_t npy_header_size = 128;
std::string npy_header(std::string_view type, std::string_view shape);
/// The record has a byte a cell, where 0 is open.
Grid read_npy_record(std::string_view bytes, Size size);

}  // namespace mazemark
