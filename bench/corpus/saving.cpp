// Writes mazes that no sweep made, such as a batch from Python, in a corpus's format.
#include "formats.hpp"
#include "index.hpp"
#include "mazemark/corpus.hpp"
#include "mazemark/optimal.hpp"
#include "mazemark/system/file.hpp"

namespace mazemark {

void save_corpus(const Source& source, const std::string& folder, std::string_view format_name,
                 Order order, const std::stop_token& stop) {
  using namespace corpus;
  constexpr std::uint64_t mazes_a_flush = 256;
  const Format& format = format_named(format_name, source.inventory().ground != Ground::flat);
  const Size first_size = source.at(0).instance.grid->size();
  std::map<std::string, std::string> unwritten{{index_name, index_header()}};
  const Contents headers =
      format.shares_files() ? format.headers(source.size(), first_size) : Contents();
  for (std::size_t part = 0; part < headers.size(); ++part)
    unwritten[format.files[part]] = headers[part];

  Source::Reader reader(source);
  for (std::uint64_t index = 0; index < source.size(); ++index) {
    const Maze maze = reader.at(index).load({});
    const Grid& grid = *maze.instance.grid;
    format.require_fit(grid.size(), grid.terrain() != nullptr);
    if (format.needs_one_size && grid.size() != first_size)
      throw InputError("it holds mazes of one size, but has {} and {}", to_string(first_size),
                       to_string(grid.size()));
    const std::string stem = format.shares_files() ? "" : fmt::format("{:06}", index);
    const Place place{stem + format.files[0], "",
                      stem.empty() ? std::optional(index) : std::nullopt};
    const Path path = format.has_paths ? shortest_path(maze.instance, order) : Path();
    const Contents contents = format.encode({maze, path, place.file});
    for (std::size_t part = 0; part < contents.size(); ++part)
      unwritten[stem + format.files[part]] += contents[part];
    unwritten[index_name] += index_row(maze, place, optimal_cost(maze.instance));

    if ((index + 1) % mazes_a_flush != 0 && index + 1 < source.size()) continue;
    if (stop.stop_requested()) throw Stopped();
    for (const auto& [file, bytes] : std::exchange(unwritten, {})) {
      const std::string name = std::filesystem::path(folder) / file;
      os::Output output(name, os::Output::IfExists::append, name);
      output.write(bytes);
      output.flush();
    }
  }
}

}  // namespace mazemark
