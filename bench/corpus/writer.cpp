// Mazes are encoded in parallel, and stored in order.
#include "file_names.hpp"
#include "mazemark/corpus.hpp"
#include "mazemark/distinct.hpp"
#include "mazemark/optimal.hpp"

namespace mazemark {
namespace {

using namespace corpus;
namespace fs = std::filesystem;

struct EncodedMaze {
  std::uint64_t index = 0;
  Size size;
  Distinct::Key key;
  Place place;
  std::string index_row;
  Contents contents;
};

class Writer : public CorpusWriter {
 public:
  Writer(std::shared_ptr<CorpusFolder> folder, Manifest manifest)
      : folder_(std::move(folder)), manifest_(std::move(manifest)), names_(manifest_) {
    folder_->require_room_for([&](const std::string& name) { return names_.owns(name); });
    unwritten_[index_name] = index_header();
  }

  void add(const Source& source, const Part& part, const RunOptions& options,
           const std::stop_token& stop) override {
    PartSink sink(*this, source, part, stop);
    run(source, {}, sink, stop, options);
    first_index_ += source.size();
  }

  void seal(const std::optional<std::string>& exported_features) override {
    const Format* const format = names_.format();
    if (const auto& features = format != nullptr ? format->features : exported_features)
      add_cards(*features);
    flush();
    for (const auto& [name, split] : splits_) {
      if (!split.index.empty()) unwritten_[manifest_path(split.index)];
    }
    if (format == nullptr) note_exported_files();
    folder_->require_room_for([&](const std::string& name) {
      return format != nullptr ? names_.owns(name) : is_among(manifest_.exported, name);
    });
    manifest_.describes = split_index_name;
    for (auto& [file, bytes] : unwritten_) bytes = to_json_text(manifest_);
    manifest_.describes = index_name;
    unwritten_[manifest_path(index_name)] = to_json_text(manifest_);
    flush();
    folder_->staged.seal();
  }

  void commit() override { folder_->staged.commit(index_name); }

 private:
  struct BegunSplit {
    /// These are of its first maze.
    fs::path file;
    Size size;
    /// Only a split that has a folder has an index of its own.
    std::string index;
  };

  class PartSink : public Sink {
   public:
    PartSink(Writer& writer, const Source& source, const Part& part, const std::stop_token& stop)
        : writer_(writer), part_(part), distinct_(source, stop) {}
    std::unique_ptr<Batch> start_batch() override { return std::make_unique<Encoded>(*this); }

   private:
    struct Encoded : Batch {
      explicit Encoded(PartSink& owner) : sink(owner) {}
      void add(const Outcome& outcome) override {
        mazes.push_back(sink.writer_.encode(outcome, sink.part_));
      }
      void commit() override {
        for (const EncodedMaze& maze : mazes) sink.store(maze);
        sink.writer_.flush();
      }

      PartSink& sink;
      std::vector<EncodedMaze> mazes;
    };

    void store(const EncodedMaze& encoded) {
      const bool is_unique = writer_.manifest_.plan.corpus->unique;
      auto other = is_unique ? distinct_.replacement(encoded.index, encoded.key) : std::nullopt;
      if (!other) return writer_.store(encoded);
      Results results{optimal_cost(other->instance), {}};
      writer_.store(writer_.encode({encoded.index, std::move(*other), std::move(results)}, part_));
    }

    Writer& writer_;
    const Part& part_;
    Distinct distinct_;
  };

  [[nodiscard]] EncodedMaze encode(const Outcome& outcome, const Part& part) const {
    const auto& [index, maze, results, features] = outcome;
    const Grid& grid = *maze.instance.grid;
    Place place = names_.place_of(first_index_ + index);
    Contents contents;
    if (const Format* const format = names_.format()) {
      format->require_fit(grid.size(), grid.terrain() != nullptr);
      const bool has_path = format->has_paths && results.optimal;
      const Path path = has_path ? shortest_path(maze.instance, part.order) : Path();
      contents = format->encode({maze, path, place.file});
    } else {
      place.file = part.exported_file;
    }
    return {index,
            grid.size(),
            manifest_.plan.corpus->unique ? Distinct::Key(maze) : Distinct::Key(),
            place,
            index_row(maze, place, results.optimal),
            std::move(contents)};
  }

  const BegunSplit& split_of(const EncodedMaze& maze) {
    const auto [entry, is_new] = splits_.try_emplace(maze.place.split);
    BegunSplit& split = entry->second;
    if (!is_new) return split;
    split = {maze.place.file, maze.size, ""};
    if (split.file.has_parent_path()) {
      split.index = split.file.parent_path() / split_index_name;
      unwritten_[split.index] = index_header();
    }
    if (const Format* const format = names_.format(); format != nullptr && format->shares_files()) {
      const Contents headers = format->headers(names_.mazes_in(maze.place.split), maze.size);
      for (std::size_t part = 0; part < headers.size(); ++part)
        unwritten_[in_folder(maze.place.split, format->files[part])] = headers[part];
    }
    return split;
  }

  void store(const EncodedMaze& maze) {
    const BegunSplit& split = split_of(maze);
    if (names_.format() != nullptr && names_.format()->needs_one_size && maze.size != split.size) {
      throw InputError("it holds mazes of one size, but has {} and {}", to_string(split.size),
                       to_string(maze.size));
    }
    for (std::size_t part = 0; part < maze.contents.size(); ++part)
      unwritten_[names_.place_of(first_index_ + maze.index, part).file] += maze.contents[part];
    unwritten_[index_name] += maze.index_row;
    if (!split.index.empty()) unwritten_[split.index] += maze.index_row;
  }

  void flush() {
    for (const auto& [file, bytes] : std::exchange(unwritten_, {})) {
      os::Output output(folder_->staged.draft() / file, os::Output::IfExists::append,
                        folder_->name / file);
      output.write(bytes);
      output.flush();
    }
  }

  /// A split's folder has a card of its own, as it has an index.
  void add_cards(std::string_view features) {
    std::vector<std::pair<std::string, std::string>> tables;
    for (const auto& [name, mazes] : names_.splits()) {
      const fs::path& file = splits_.at(name).file;
      unwritten_[file.parent_path() / hugging_face_card] =
          card_for({{name, file.filename()}}, features);
      tables.emplace_back(name, file);
    }
    unwritten_[hugging_face_card] = card_for(tables, features);
  }

  void note_exported_files() {
    for_each_entry(folder_->staged.draft(), [&](const fs::path&, const std::string& name) {
      if (!name.ends_with('/')) manifest_.exported.insert(name);
    });
    for (const auto& [file, bytes] : unwritten_) manifest_.exported.insert(file);
  }

  std::shared_ptr<CorpusFolder> folder_;
  Manifest manifest_;
  FileNames names_;
  /// The source that is being added begins at this maze of the corpus.
  std::uint64_t first_index_ = 0;
  std::map<std::string, BegunSplit> splits_;
  /// The next flush adds these bytes to these files.
  std::map<std::string, std::string> unwritten_;
};

}  // namespace

std::unique_ptr<CorpusWriter> corpus_writer(std::shared_ptr<CorpusFolder> folder, Plan plan,
                                            unsigned threads, bool is_complete) {
  std::uint64_t mazes = 0;
  if (const Sweep* const sweep = plan.sweep()) mazes = sweep->groups() * sweep->count;
  if (const auto* const given = std::get_if<GivenMazes>(&plan.mazes)) {
    for (const SplitSize& split : given->splits) mazes += split.mazes;
  }
  Manifest manifest = start_manifest(std::move(plan), mazes, threads);
  manifest.complete = is_complete;
  return std::make_unique<Writer>(std::move(folder), std::move(manifest));
}

Plan corpus_plan(const Sweep& sweep, CorpusPlan corpus) {
  const Format& format = format_named(corpus.format, sweep.has_terrain());
  corpus.format = format.name;
  if (format.needs_one_size && sweep.sizes.size() > 1) {
    throw InputError("{} holds mazes of one size, but there are {} sizes", format.name,
                     sweep.sizes.size())
        .advising("give one {}", {{"size"}});
  }
  for (const Size size : sweep.sizes) format.require_fit(size, sweep.has_terrain());
  const Splits splits(corpus.splits);
  for (const Split& split : splits.all()) {
    if (splits.count_below(split, sweep.count) > 0) continue;
    throw InputError("the split {} would get none of {} mazes", split.name, sweep.count)
        .advising("give a larger {}", {{"count"}});
  }
  if (corpus.order && !format.has_paths)
    throw InputError("{} stores no paths to put in order", format.name)
        .advising("give {}", {{"format", "npy"}});
  return {.mazes = sweep, .corpus = std::move(corpus)};
}

}  // namespace mazemark
