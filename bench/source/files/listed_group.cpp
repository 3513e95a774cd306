#include "listed_group.hpp"

#include <map>

namespace mazemark {
namespace {

struct ListedMaze {
  ListedId id;
  /// A maze from a file has that here, and its number among the file's mazes.
  std::shared_ptr<FileGroup> file{};
  std::uint64_t number = 0;
};

/// Reads each file once, so that the queries of a scenario share their map as they do in it.
class ListedFiles {
 public:
  explicit ListedFiles(const OpenFile& open_file) : open_file_(open_file) {}

  void find(const FileId& id, ListedMaze& maze) {
    if (id.path == "-") throw InputError("its maze came from standard input, and is gone");
    if (const auto& lines = id.options.lines; lines && lines->first == lines->last) {
      FileId whole = id;
      whole.options.lines.reset();
      if (take(whole, lines->first, maze)) return;
    }
    maze.file = open_file_(id, maze.id.moves);
    if (maze.file->inventory().mazes != 1)
      throw InputError("{} holds {} mazes", id.path, maze.file->inventory().mazes);
  }

 private:
  bool take(const FileId& whole, std::size_t line, ListedMaze& maze) {
    const auto [known, is_new] = files_.try_emplace({to_string(whole), maze.id.moves});
    try {
      if (is_new) known->second = open_file_(whole, maze.id.moves);
    } catch (const InputError&) {
      // The fault may lie on another line. If not, reading this line alone will tell of it.
    }
    const auto number = known->second ? known->second->number_on(line) : std::nullopt;
    if (number) maze = {maze.id, known->second, *number};
    return number.has_value();
  }

  const OpenFile& open_file_;
  std::map<std::pair<std::string, std::optional<Rules>>, std::shared_ptr<FileGroup>> files_;
};

/// What one pass over the list has open.
class ListReader {
 public:
  ListReader(std::string name, const Catalogue<GeneratorKind>& generators)
      : name_(std::move(name)), generators_(generators) {}

  /// The maze and the catalogue must outlive what this gives.
  PendingMaze pending(const ListedMaze& maze) {
    if (!maze.file) {
      const auto& id = std::get<MazeId>(maze.id.origin);
      return {id.size.cells(), [&, name = name_, &generators = generators_](const LoadOptions&) {
                auto [spelt, instance] = rebuild(id, generators);
                instance.moves = maze.id.moves.value_or(Rules());
                Maze built{std::move(spelt), std::move(instance), maze.id.filter};
                require_checksum(name, maze.id, built);
                return built;
              }};
    }
    if (std::exchange(file_, maze.file) != maze.file) read_ = file_->open();
    return read_(maze.number);
  }

  static void require_checksum(const std::string& name, const ListedId& id, const Maze& maze) {
    if (id.checksum.empty() || id.checksum == checksum_text(maze.instance)) return;
    throw InputError(
        "{}: line {}: {} is not the maze that has this row's checksum; has {} changed?", name,
        id.line, caption_of(maze.origin),
        std::holds_alternative<FileId>(maze.origin) ? "its file" : "the row");
  }

 private:
  std::string name_;
  const Catalogue<GeneratorKind>& generators_;
  std::shared_ptr<FileGroup> file_;
  GroupReader read_;
};

/// Refuses settings that cannot be built, and tries each only once.
class Grounds {
 public:
  explicit Grounds(const Catalogue<GeneratorKind>& generators) : generators_(generators) {}

  Ground of(MazeId id) {
    if (!id.layout.empty()) return Ground::flat;
    id.draw = {};
    const auto [known, is_new] = grounds_.try_emplace(to_string(id));
    if (is_new) known->second = Recipe(settings_of(id, generators_)).ground();
    return known->second;
  }

 private:
  const Catalogue<GeneratorKind>& generators_;
  std::map<std::string, Ground> grounds_;
};

}  // namespace

MazeGroup listed_group(const std::string& name, std::vector<ListedId> ids,
                       std::optional<Rules> moves, const Catalogue<GeneratorKind>& generators,
                       const OpenFile& open_file) {
  const auto mazes = std::make_shared<std::vector<ListedMaze>>();
  ListedFiles files(open_file);
  Grounds grounds(generators);
  ListReader first_pass(name, generators);
  Inventory inventory;
  for (ListedId& listed : ids) {
    if (moves) listed.moves = moves;
    ListedMaze& maze = mazes->emplace_back(ListedMaze{listed});
    try {
      if (const auto* const id = std::get_if<MazeId>(&listed.origin)) {
        inventory.add(to_string(*id), id->size, listed.moves.value_or(Rules()), grounds.of(*id));
        continue;
      }
      files.find(std::get<FileId>(listed.origin), maze);
    } catch (const InputError& error) {
      throw error.in(fmt::format("{}: line {}", name, listed.line));
    }
    const Maze loaded = first_pass.pending(maze).load({});
    ListReader::require_checksum(name, listed, loaded);
    inventory.add(loaded);
  }
  return {inventory, [name, mazes, own = std::make_shared<Catalogue<GeneratorKind>>(generators)] {
            return [mazes, reader = std::make_shared<ListReader>(name, *own)](
                       std::uint64_t number) { return reader->pending((*mazes)[number]); };
          }};
}

}  // namespace mazemark
