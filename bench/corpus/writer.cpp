// The sink that writes a corpus. Mazes are encoded in parallel, and stored in order.
#include <fcntl.h>
#include <unistd.h>

#include <cstring>

#include "mazemark/distinct.hpp"
#include "mazemark/symmetry.hpp"
#include "site.hpp"

namespace mazemark {
namespace {

using namespace corpus;

/// A file that many mazes add to. It takes its real name only when it is whole.
class GrowingFile {
 public:
  GrowingFile(const std::string& path, std::string header)
      : path_(path),
        output_(path + partial_suffix, Output::IfExists::refuse),
        unwritten_(std::move(header)) {}

  void add(std::string_view bytes) { unwritten_ += bytes; }
  void flush() {
    output_.write(unwritten_);
    unwritten_.clear();
  }
  void finish() {
    output_.sync();
    replace_file(path_ + partial_suffix, path_);
  }

 private:
  std::string path_;
  Output output_;
  std::string unwritten_;
};

struct EncodedMaze {
  std::uint64_t index = 0;
  std::uint64_t redraws = 0;
  std::uint64_t hash = 0;
  std::string index_row;
  Contents contents;
};

Manifest manifest_for(const CorpusRequest& request, unsigned threads) {
  const std::string& splits = request.redrawing.splits.text();
  CorpusPlan corpus{format_named(request.format).name, splits, request.unique || !splits.empty()};
  corpus.order = request.order;
  for (const std::uint64_t hash : request.redrawing.excluded)
    corpus.excluded = corpus.excluded.value_or(0) + hash;
  const Sweep& sweep = request.sweep;
  Manifest manifest =
      start_manifest({.mazes = sweep, .corpus = corpus}, sweep.groups() * sweep.count, threads);
  manifest.describes = index_name;
  return manifest;
}

const FileNames& require_fit(const FileNames& names, const Sweep& sweep) {
  const Format& format = names.format();
  if (format.needs_one_size && sweep.sizes.size() > 1) {
    throw InputError("{} holds mazes of one size, but there are {} sizes", format.name,
                     sweep.sizes.size())
        .advising("give one {}", {{"size"}});
  }
  for (const Size size : sweep.sizes) {
    if (static_cast<std::uint64_t>(std::max(size.width, size.height)) > format.longest_side) {
      throw InputError("{} holds at most {} cells a side", format.name, format.longest_side);
    }
  }
  for (const Split& split : names.splits().all()) {
    if (names.mazes_in(split) > 0) continue;
    throw InputError("the split {} would get none of {} mazes", split.name, sweep.count)
        .advising("give a larger {}", {{"count"}});
  }
  return names;
}

/// A stored path comes from a solver, so that it passes the checker as a row of a run would.
Lineup lineup_for(const Format& format, Moves moves, const std::optional<std::string>& order) {
  if (order && !format.has_paths)
    throw InputError("{} stores no paths to put in order", format.name)
        .advising("give {}", {{"format", "npy"}});
  if (order && moves == Moves::eight) throw InputError("a tie order is for four moves");
  if (!format.has_paths) return {};
  // The first way that BFS finds to a cell is the first of all shortest ways, in its own order.
  return {{builtin_solvers().choose(moves == Moves::four ? "bfs:order=" + order.value_or("RDLU")
                                                         : "astar")}};
}

class Writer : public CorpusSink {
 public:
  Writer(const CorpusRequest& request, const Catalogue<GeneratorKind>& generators, unsigned threads,
         std::stop_token stop)
      : source_(sweep_source(request.sweep, generators, request.redrawing)),
        manifest_(manifest_for(request, threads)),
        names_(manifest_),
        lineup_(lineup_for(names_.format(), request.sweep.moves, request.order)),
        distinct_(source_, std::move(stop)),
        site_(request, require_fit(names_, request.sweep)) {
    write_manifest(site_.folder() / index_name, manifest_);
    index_.emplace(site_.folder() / index_name, index_header());
    const Format& format = names_.format();
    for (const Split& split : names_.splits().all()) {
      if (!split.name.empty()) open_shared(split, split_index_name, index_header());
      if (!format.shares_files()) continue;
      const Contents headers = format.headers(names_.mazes_in(split), request.sweep.sizes.front());
      for (std::size_t part = 0; part < headers.size(); ++part)
        open_shared(split, format.files[part], headers[part]);
    }
  }

  [[nodiscard]] const Source& source() const override { return source_; }
  [[nodiscard]] const Lineup& lineup() const override { return lineup_; }

  std::unique_ptr<Batch> start_batch() override { return std::make_unique<EncodedBatch>(*this); }

  void finish() override {
    for (auto& [name, file] : shared_) file.finish();
    if (!names_.format().shares_files()) sync_file_system();
    manifest_.complete = true;
    Manifest of_split = manifest_;
    of_split.describes = split_index_name;
    for (const Split& split : names_.splits().all()) {
      if (!split.name.empty())
        write_manifest(site_.folder() / split.name / split_index_name, of_split);
    }
    index_->finish();
    write_manifest(site_.folder() / index_name, manifest_);
    site_.finish();
  }

 private:
  class EncodedBatch : public Batch {
   public:
    explicit EncodedBatch(Writer& writer) : writer_(writer) {}
    void add(const Outcome& outcome) override { mazes_.push_back(writer_.encode(outcome)); }
    void commit() override { writer_.store(mazes_); }

   private:
    Writer& writer_;
    std::vector<EncodedMaze> mazes_;
  };

  void open_shared(const Split& split, std::string_view name, const std::string& header) {
    const std::string file = FileNames::in_folder_of(split, name);
    shared_.try_emplace(file, site_.folder() / file, header);
  }

  [[nodiscard]] EncodedMaze encode(const Outcome& outcome) const {
    const auto& [index, maze, results] = outcome;
    std::span<const Cell> path;
    for (const Result& result : results.by_solver) {
      if (is_failure(result.verdict.status))
        throw WorkError("{}: its path failed the check: {}", maze.id(), result.verdict.reason);
      path = result.solution.path;
    }
    const Place place = names_.place_of(index);
    return {index, std::get<MazeId>(maze.origin).draw.redraws,
            manifest_.plan.corpus->unique ? canonical_hash(*maze.instance.grid) : 0,
            index_row(maze, place, results.optimal),
            names_.format().encode({maze, path, place.file})};
  }

  void store(std::vector<EncodedMaze>& mazes) {
    for (EncodedMaze& maze : mazes) {
      if (manifest_.plan.corpus->unique) make_distinct(maze);
      for (std::size_t part = 0; part < maze.contents.size(); ++part)
        store_file(names_.place_of(maze.index, part).file, maze.contents[part]);
      index_->add(maze.index_row);
      const Split& split = names_.splits().of_number(maze.index % manifest_.plan.sweep()->count);
      if (!split.name.empty())
        shared_.at(FileNames::in_folder_of(split, split_index_name)).add(maze.index_row);
    }
    for (auto& [name, file] : shared_) file.flush();
    index_->flush();
  }

  void store_file(const std::string& file, std::string_view bytes) {
    if (names_.format().shares_files()) return shared_.at(file).add(bytes);
    Output output(site_.folder() / file, Output::IfExists::refuse);
    output.write(bytes);
    output.flush();
  }

  void make_distinct(EncodedMaze& encoded) {
    auto maze = distinct_.replacement(encoded.index, encoded.redraws, encoded.hash);
    if (!maze) return;
    Results results = Referee(lineup_).judge(maze->instance);
    encoded = encode({encoded.index, std::move(*maze), std::move(results)});
  }

  /// One call covers a million small files, which would take hours to sync one by one.
  void sync_file_system() const {
    const int folder = ::open(site_.folder().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    const int failure = folder >= 0 && ::syncfs(folder) == 0 ? 0 : errno;
    ::close(folder);
    if (failure != 0)
      throw WorkError("cannot write {}: {}", site_.folder().string(), std::strerror(failure));
  }

  Source source_;
  Manifest manifest_;
  FileNames names_;
  Lineup lineup_;
  Distinct distinct_;
  Site site_;
  std::optional<GrowingFile> index_;
  std::map<std::string, GrowingFile> shared_;
};

}  // namespace

std::unique_ptr<CorpusSink> corpus_sink(const CorpusRequest& request,
                                        const Catalogue<GeneratorKind>& generators,
                                        unsigned threads, const std::stop_token& stop) {
  return std::make_unique<Writer>(request, generators, threads, stop);
}

}  // namespace mazemark
