#include "reader.hpp"

#include "index.hpp"
#include "mazemark/errors.hpp"
#include "mazemark/formats.hpp"
#include "mazemark/manifest.hpp"
#include "mazemark/text.hpp"

namespace mazemark::corpus {
namespace {

namespace fs = std::filesystem;

/// A file of many mazes: lines of JSON, or the planes of an array.
class RecordFile {
 public:
  explicit RecordFile(const std::string& path) : path_(path), file_(path, std::ios::binary) {
    if (!file_) throw InputError("cannot read {}", path);
  }

  std::string record(std::uint64_t number, Size size) {
    std::string bytes;
    if (path_.ends_with(".npy")) {
      bytes.resize(size.cells());
      file_.seekg(static_cast<std::streamoff>(npy_header_size + number * size.cells()));
      file_.read(bytes.data(), std::ssize(bytes));
    } else {
      while (line_starts_.size() <= number &&
             file_.seekg(line_starts_.back()).ignore(INT64_MAX, '\n').good()) {
        line_starts_.push_back(file_.tellg());
      }
      if (number < line_starts_.size()) std::getline(file_.seekg(line_starts_[number]), bytes);
    }
    if (!file_ || bytes.empty())
      throw InputError("{} is cut short: it has no record {}", path_, number);
    return bytes;
  }

 private:
  std::string path_;
  std::ifstream file_;
  /// Kept so that an index in another order reads as quickly.
  std::vector<std::streamoff> line_starts_{0};
};

Instance decode(const std::string& path, const std::string& record, const IndexEntry& entry) {
  if (path.ends_with(".npy")) {
    if (record.empty()) throw InputError("the index gives no record in {} for {}", path, entry.id);
    Instance instance{std::make_shared<const Grid>(read_npy_record(record, entry.size)),
                      entry.start, entry.goal};
    require_open_endpoints(instance);
    return instance;
  }
  // Where the file has the endpoints, the checksum must see what it says.
  const bool has_endpoints =
      entry.place.record || (path.ends_with(".txt") && entry.start != entry.goal);
  const ReadOptions options =
      has_endpoints ? ReadOptions{} : ReadOptions{entry.start, entry.goal, 1};
  return parse_mazes(entry.place.record ? record : read_file(path), path, options)
      .queries.at(0)
      .instance;
}

class Corpus : public MazeGroup {
 public:
  Corpus(const CorpusPath& path, std::optional<Moves> other_moves, Mazes& mazes)
      : path_(path), other_moves_(other_moves) {
    mazes.files.push_back(path.index());
    while (const auto entry = next_entry()) {
      take_stock(pending(*entry).load());
      if (!entry->place.record) mazes.files.push_back(path.folder / entry->place.file);
      cells_ += static_cast<double>(entry->size.cells());
      ++size_;
    }
    for (const auto& [name, file] : record_files_) mazes.files.push_back(name);
    Corpus::close();
  }

  [[nodiscard]] std::uint64_t size() const override { return size_; }
  [[nodiscard]] double cells() const override { return cells_; }

  void close() override {
    index_.reset();
    record_files_.clear();
  }

  PendingMaze at(std::uint64_t number) override {
    std::optional<IndexEntry> entry;
    for (; next_number_ <= number; ++next_number_) entry = next_entry();
    if (!entry) throw InputError("{} changed during the run", path_.index());
    return pending(*entry);
  }

 private:
  std::optional<IndexEntry> next_entry() {
    if (!index_) index_.emplace(path_.index());
    auto entry = index_->next();
    while (entry && !path_.split.empty() && entry->place.split != path_.split)
      entry = index_->next();
    return entry;
  }

  PendingMaze pending(const IndexEntry& entry) {
    const std::string path = path_.folder / entry.place.file;
    std::string record;
    if (entry.place.record) {
      record = record_files_.try_emplace(path, path)
                   .first->second.record(*entry.place.record, entry.size);
    }
    return {entry.size.cells(),
            [entry, path, record = std::move(record), other_moves = other_moves_] {
              Instance instance = decode(path, record, entry);
              if (checksum_text(instance) != entry.checksum) {
                throw InputError(
                    "{} is not the maze that the index lists as {}; to use an edited "
                    "maze, name its file instead of the folder",
                    path, entry.id);
              }
              instance.moves = other_moves.value_or(entry.moves);
              return Maze{entry.id, std::move(instance)};
            }};
  }

  CorpusPath path_;
  std::optional<Moves> other_moves_;
  std::uint64_t size_ = 0;
  double cells_ = 0;
  std::optional<IndexReader> index_;
  std::map<std::string, RecordFile> record_files_;
  std::uint64_t next_number_ = 0;
};

}  // namespace

std::string CorpusPath::index() const { return folder / index_name; }

std::optional<CorpusPath> find_corpus(const fs::path& folder) {
  const CorpusPath whole{folder, ""};
  if (fs::exists(whole.index()) || fs::exists(manifest_path(whole.index()))) return whole;

  const CorpusPath part{(folder / "..").lexically_normal(), fs::canonical(folder).filename()};
  if (!fs::exists(manifest_path(part.index()))) return std::nullopt;
  Plan plan = read_manifest(part.index()).plan;
  for (const std::string_view item : split(plan["split"], ",;")) {
    if (trim(split(item, "=").front()) == part.split) return part;
  }
  return std::nullopt;
}

std::shared_ptr<MazeGroup> open_corpus(Mazes& mazes, const CorpusPath& path,
                                       std::optional<Moves> moves) {
  if (!fs::exists(path.index())) {
    throw InputError("{} is an incomplete corpus, with no {}; generate it again with --force",
                     path.folder.string(), index_name);
  }
  auto corpus = std::make_shared<Corpus>(path, moves, mazes);
  if (corpus->size() == 0) throw InputError("{} lists no mazes", path.index());

  if (!fs::exists(manifest_path(path.index()))) return corpus;
  mazes.files.push_back(manifest_path(path.index()));
  const Manifest manifest = read_manifest(path.index());
  if (path.split.empty() && manifest.mazes != corpus->size()) {
    mazes.caveats.push_back(fmt::format("{} lists {} mazes, but the corpus was made with {}",
                                        path.index(), corpus->size(), manifest.mazes));
  }
  return corpus;
}

}  // namespace mazemark::corpus
