#include "loose_file.hpp"

#include "mazemark/errors.hpp"
#include "mazemark/file_id.hpp"

namespace mazemark {

LooseFile::LooseFile(std::string name, std::string path, const InputOptions& options)
    : name_(std::move(name)),
      path_(std::move(path)),
      options_(options),
      hash_(read()),
      size_(contents_->queries.size()) {
  for (std::uint64_t number = 0; number < size_; ++number) {
    const PendingMaze maze = LooseFile::at(number);
    cells_ += static_cast<double>(maze.cells);
    take_stock(maze.load());
  }
}

std::size_t LooseFile::read() {
  const std::string bytes = read_file(path_);
  contents_ = parse_mazes(bytes, path_, options_.read);
  return std::hash<std::string>{}(bytes);
}

std::uint64_t LooseFile::bytes() const {
  std::uint64_t total = 0;
  const Grid* previous = nullptr;
  for (const Query& query : contents_->queries) {
    const Grid* grid = query.instance.grid.get();
    total += sizeof query + (grid == previous ? 0 : grid->row(0).size_bytes() * grid->height());
    previous = grid;
  }
  return total;
}

PendingMaze LooseFile::at(std::uint64_t number) {
  if (!contents_ && (read() != hash_ || contents_->queries.size() != size_))
    throw WorkError("{} changed during the run", path_);
  const Query& query = contents_->queries[number];
  Maze maze{to_string(FileId{name_, query.line, options_.read}), query.instance};
  maze.instance.moves = options_.moves.value_or(query.instance.moves);
  if (maze.instance.moves == query.instance.moves) maze.published_cost = query.published_cost;
  return {query.instance.grid->size().cells(), [maze] { return maze; }};
}

}  // namespace mazemark
