#include "reader.hpp"

#include "index.hpp"
#include "mazemark/errors.hpp"
#include "mazemark/formats.hpp"
#include "mazemark/manifest.hpp"

namespace mazemark::corpus {
namespace {

namespace fs = std::filesystem;

Instance read_own_file(const std::string& path, const IndexEntry& entry) {
  // Text marks its own endpoints, and the checksum must see what the file says.
  const bool is_marked = path.ends_with(".txt") && entry.start != entry.goal;
  const ReadOptions options = is_marked ? ReadOptions{} : ReadOptions{entry.start, entry.goal, 1};
  return parse_mazes(read_file(path), path, options).queries.at(0).instance;
}

class Corpus : public MazeGroup {
 public:
  Corpus(fs::path folder, std::optional<Moves> moves, Mazes& mazes)
      : folder_(std::move(folder)), moves_(moves) {
    IndexReader index(folder_ / index_name);
    while (const auto entry = index.next()) {
      mazes.moves.insert(pending(*entry).load().instance.moves);
      cells_ += static_cast<double>(entry->size.cells());
      ++size_;
    }
  }

  [[nodiscard]] std::uint64_t size() const override { return size_; }
  [[nodiscard]] double cells() const override { return cells_; }
  void close() override { index_.reset(); }

  PendingMaze at(std::uint64_t number) override {
    if (!index_) index_.emplace(folder_ / index_name);
    std::optional<IndexEntry> entry;
    for (; next_number_ <= number; ++next_number_) entry = index_->next();
    if (!entry) throw InputError("{} changed during the run", (folder_ / index_name).string());
    return pending(*entry);
  }

 private:
  PendingMaze pending(const IndexEntry& entry) {
    const std::string path = folder_ / entry.place.file;
    return {entry.size.cells(), [entry, path, moves = moves_] {
              Instance instance = read_own_file(path, entry);
              if (checksum_of(instance) != entry.checksum) {
                throw InputError(
                    "{} is not the maze that the index lists as {}; to use an edited "
                    "maze, name its file instead of the folder",
                    path, entry.id);
              }
              instance.moves = moves.value_or(entry.moves);
              return Maze{entry.id, std::move(instance)};
            }};
  }

  fs::path folder_;
  std::optional<Moves> moves_;
  std::uint64_t size_ = 0;
  double cells_ = 0;
  std::optional<IndexReader> index_;
  std::uint64_t next_number_ = 0;
};

}  // namespace

bool is_corpus(const fs::path& folder) {
  return fs::exists(folder / index_name) || fs::exists(manifest_path(folder / index_name));
}

void add_corpus(Mazes& mazes, const fs::path& folder, std::optional<Moves> moves) {
  const fs::path index = folder / index_name;
  if (!fs::exists(index)) {
    throw InputError("{} is an incomplete corpus, with no {}; generate it again with --force",
                     folder.string(), index_name);
  }
  const auto corpus = std::make_shared<Corpus>(folder, moves, mazes);
  if (corpus->size() == 0) throw InputError("{} lists no mazes", index.string());
  if (fs::exists(manifest_path(index))) {
    if (const std::uint64_t made = read_manifest(index).mazes; made != corpus->size()) {
      mazes.caveats.push_back(fmt::format("{} lists {} mazes, but the corpus was made with {}",
                                          index.string(), corpus->size(), made));
    }
  }
  mazes.files.push_back(index);
  mazes.add(corpus);
}

}  // namespace mazemark::corpus
