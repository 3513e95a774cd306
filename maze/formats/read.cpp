// The one entry point: recognises a format and hands over to its reader.
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <memory>

#include "readers.hpp"

namespace mazemark {
namespace {

using namespace formats;

MazeFile recognise(std::string_view bytes, const std::string& path, const ReadOptions& options) {
  const auto one_maze = [&](std::string format, Sketch sketch) {
    return MazeFile{std::move(format), {Query{settle_endpoints(std::move(sketch), options)}}};
  };
  if (is_png(bytes)) return one_maze("PNG", read_png(bytes));
  if (is_npy(bytes))
    throw InputError("a NumPy array is read as part of its corpus; run the folder");

  const std::vector<Line> lines = lines_of(bytes);
  if (is_movingai_map(lines)) return one_maze("Moving AI map", read_movingai_map(lines));
  if (is_movingai_scenario(lines)) return read_movingai_scenario(lines, path, options);
  if (is_json_lines(lines)) return {"JSON lines", read_json_lines(lines, options)};
  if (const auto literal = find_literal(lines)) {
    return one_maze("matrix", read_literal(*literal, options));
  }
  const Body body = body_of(lines);
  if (is_micromouse(body)) return one_maze("micromouse drawing", read_micromouse(body));
  if (is_matrix(body)) return one_maze("matrix", read_matrix(body, options));
  return one_maze("drawing", read_drawing(body));
}

}  // namespace

std::string read_file(const std::string& path) {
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
  try {
    return recognise(bytes, path, options);
  } catch (const InputError& error) {
    throw error.in(path == "-" ? "standard input" : path);
  }
}

}  // namespace mazemark
