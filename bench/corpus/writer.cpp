#include "file_names.hpp"
#include "mazemark/corpus.hpp"
#include "mazemark/manifest.hpp"
#include "mazemark/output.hpp"
#include "mazemark/shortest.hpp"

namespace mazemark {
namespace {

using namespace corpus;

struct Encoded {
  std::uint64_t index = 0;
  std::string index_row;
  Contents contents;
};

Encoded encode(const Maze& maze, std::uint64_t index, const FileNames& names) {
  return {index, index_row(maze, names.place_of(index), lowest_cost(maze.instance)),
          names.format().encode(maze)};
}

}  // namespace

std::uint64_t write_corpus(const Sweep& sweep, const CorpusRequest& request,
                           const Listener& listener) {
  Mazes mazes = mazes_of(sweep).mazes;
  mazes.plan["format"] = format_named(request.format).name;
  const FileNames names(mazes.plan, mazes.size());
  const std::filesystem::path folder = request.folder;
  make_room(folder, names, request.force);
  for (const std::string& caveat : mazes.caveats) listener.warn(caveat);

  const std::string index_path = folder / index_name;
  Manifest manifest = start_manifest(index_path, mazes, mazes.size(), request.parallelism.threads);
  write_manifest(index_path, manifest);
  Output index(index_path + partial_suffix, Output::IfExists::refuse);
  index.write(index_header());

  const auto work = [&](std::span<const PendingMaze> batch, unsigned /*worker*/) -> Commit {
    std::vector<Encoded> encoded;
    for (const PendingMaze& pending : batch)
      encoded.push_back(encode(pending.load(), pending.index, names));
    return [&, encoded = std::move(encoded)] {
      for (const Encoded& maze : encoded) {
        for (std::size_t part = 0; part < maze.contents.size(); ++part) {
          Output(folder / names.place_of(maze.index, part).file, Output::IfExists::refuse)
              .write(maze.contents[part]);
        }
        index.write(maze.index_row);
      }
    };
  };
  process_in_order(mazes, {}, request.parallelism, listener, work);

  index.sync();
  rename_file(index_path + partial_suffix, index_path);
  manifest.complete = true;
  write_manifest(index_path, manifest);
  return mazes.size();
}

}  // namespace mazemark
