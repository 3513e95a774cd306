#include "file_group.hpp"

#include <algorithm>

namespace mazemark {

FileGroup::FileGroup(const FileId& id, std::string path, std::string_view bytes,
                     std::optional<Rules> moves)
    : name_(id.path),
      path_(std::move(path)),
      options_(id.options),
      moves_(moves),
      folder_name_(std::filesystem::absolute(name_).lexically_normal().parent_path().filename()),
      contents_(read(bytes)),
      inventory_(inventory_of(*contents_)) {
  for (const Query& query : contents_->queries) lines_.push_back(query.line);
}

std::shared_ptr<const MazeFile> FileGroup::read(std::string_view bytes) const {
  return std::make_shared<const MazeFile>(parse_mazes(bytes, path_, options_));
}

std::optional<std::uint64_t> FileGroup::number_on(std::size_t line) const {
  const auto found = std::ranges::lower_bound(lines_, line);
  if (found == lines_.end() || *found != line) return std::nullopt;
  return found - lines_.begin();
}

Inventory FileGroup::inventory_of(const MazeFile& file) const {
  Inventory inventory;
  for (std::uint64_t number = 0; number < file.queries.size(); ++number)
    inventory.add(maze_at(file, number));
  return inventory;
}

std::uint64_t FileGroup::bytes() const {
  std::uint64_t total = 0;
  const Grid* previous = nullptr;
  for (const Query& query : contents_->queries) {
    const Grid* grid = query.instance.grid.get();
    const std::uint64_t costs =
        grid->terrain() == nullptr ? 0 : sizeof(double) * grid->size().cells();
    total +=
        sizeof query + (grid == previous ? 0 : grid->row(0).size_bytes() * grid->height() + costs);
    previous = grid;
  }
  return total;
}

Maze FileGroup::maze_at(const MazeFile& file, std::uint64_t number) const {
  const Query& query = file.queries[number];
  FileId id{name_, options_};
  if (query.line > 0) id.options.lines = {query.line, query.line};
  Maze maze{.origin = std::move(id), .instance = query.instance, .scenario = query.scenario};
  maze.instance.moves = moves_.value_or(query.instance.moves);
  if (!maze.scenario) return maze;
  maze.family = folder_name_;
  maze.shares_grid = file.queries.size() > 1;
  if (maze.instance.moves.on_flat_ground() != query.instance.moves)
    maze.scenario->published_cost.reset();
  return maze;
}

GroupReader FileGroup::open() const {
  const auto file = contents_ ? contents_ : read(read_file(path_));
  if (!contents_ && inventory_of(*file).checksum != inventory_.checksum)
    throw WorkError("{} changed during the run", path_);
  // The grids are handed out under an owner of this reading's own. When the reading is over, that
  // tells the engine to free what solvers have prepared for them.
  return [this, owner = std::make_shared<std::shared_ptr<const MazeFile>>(file)](
             std::uint64_t number) -> PendingMaze {
    Maze maze = maze_at(**owner, number);
    maze.instance.grid = {owner, maze.instance.grid.get()};
    return {maze.instance.grid->size().cells(), [maze](const LoadOptions&) { return maze; }, 0,
            maze.shares_grid};
  };
}

}  // namespace mazemark
