#include "formats.hpp"

#include <filesystem>

#include "mazemark/corpus.hpp"
#include "mazemark/formats.hpp"

namespace mazemark {
namespace corpus {
namespace {

constexpr std::uint64_t libpng_longest_side = 1'000'000;

Contents as_text(const Entry& entry) { return {write_text(entry.maze.instance)}; }
Contents as_matrix(const Entry& entry) { return {write_matrix(*entry.maze.instance.grid)}; }
Contents as_png(const Entry& entry) { return {write_png(*entry.maze.instance.grid)}; }

Contents as_movingai(const Entry& entry) {
  return {write_movingai_map(*entry.maze.instance.grid),
          write_movingai_scenario(entry.maze.instance,
                                  std::filesystem::path(entry.file).filename().string())};
}

Contents as_json_line(const Entry& entry) {
  return {write_json_line(entry.maze.instance, entry.maze.id(),
                          Path(entry.path.begin(), entry.path.end()))};
}

Contents no_header(std::uint64_t /*mazes*/, Size /*size*/) { return {""}; }

Contents as_npy(const Entry& entry) {
  const auto& [grid, start, goal, moves] = entry.maze.instance;
  const auto endpoints = std::bit_cast<std::array<char, 16>>(std::array{start, goal});
  std::string marks(grid->size().cells(), 0);
  for (const Cell cell : entry.path) marks[cell.row * grid->width() + cell.col] = 1;
  return {cell_bytes(*grid, 0, 1), {endpoints.begin(), endpoints.end()}, std::move(marks)};
}

Contents npy_headers(std::uint64_t mazes, Size size) {
  const std::string grids =
      npy_header("|u1", fmt::format("{}, {}, {}", mazes, size.height, size.width));
  return {grids, npy_header("<i4", fmt::format("{}, 4", mazes)), grids};
}

}  // namespace

const std::vector<Format>& formats() {
  static const std::vector<Format> all{
      {"text", {".txt"}, as_text},
      {"matrix", {".csv"}, as_matrix},
      {"movingai", {".map", ".map.scen"}, as_movingai},
      {.name = "png", .files = {".png"}, .encode = as_png, .longest_side = libpng_longest_side},
      {"jsonl", {"mazes.jsonl"}, as_json_line, no_header, true},
      {.name = "npy",
       .files = {"mazes.npy", "endpoints.npy", "paths.npy"},
       .encode = as_npy,
       .headers = npy_headers,
       .has_paths = true,
       .needs_one_size = true},
  };
  return all;
}

const Format& format_named(std::string_view name) {
  return formats()[parse_name(name, "format", corpus_format_names())];
}

}  // namespace corpus

std::vector<std::string> corpus_format_names() {
  std::vector<std::string> names;
  for (const corpus::Format& format : corpus::formats()) names.push_back(format.name);
  return names;
}

}  // namespace mazemark
