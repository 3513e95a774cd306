// The sink that writes a corpus. Mazes are encoded in parallel, and stored in order.
#include "file_names.hpp"
#include "mazemark/corpus.hpp"
#include "mazemark/distinct.hpp"
#include "mazemark/goal_field.hpp"
#include "mazemark/optimal.hpp"
#include "mazemark/search/search.hpp"
#include "mazemark/staged_folder.hpp"

namespace mazemark {
namespace {

using namespace corpus;
namespace fs = std::filesystem;

struct EncodedMaze {
  std::uint64_t index = 0;
  Distinct::Key key;
  std::string index_row;
  Contents contents;
};

Manifest manifest_for(const CorpusRequest& request, unsigned threads) {
  const std::string& splits = request.redrawing.splits.text();
  CorpusPlan corpus{format_named(request.format, request.sweep.has_terrain()).name, splits,
                    request.unique || !splits.empty()};
  corpus.order = request.order;
  corpus.evolution = request.evolution;
  for (const std::uint64_t hash : request.redrawing.excluded)
    corpus.excluded = corpus.excluded.value_or(0) + hash;
  const Sweep& sweep = request.sweep;
  Manifest manifest =
      start_manifest({.mazes = sweep, .corpus = corpus}, sweep.groups() * sweep.count, threads);
  manifest.complete = true;
  return manifest;
}

FileNames require_fit(FileNames names, const Sweep& sweep) {
  const Format& format = names.format();
  if (format.needs_one_size && sweep.sizes.size() > 1) {
    throw InputError("{} holds mazes of one size, but there are {} sizes", format.name,
                     sweep.sizes.size())
        .advising("give one {}", {{"size"}});
  }
  for (const Size size : sweep.sizes) format.require_fit(size, sweep.has_terrain());
  for (const Split& split : names.splits().all()) {
    if (names.mazes_in(split) > 0) continue;
    throw InputError("the split {} would get none of {} mazes", split.name, sweep.count)
        .advising("give a larger {}", {{"count"}});
  }
  return names;
}

Order order_for(const Format& format, const std::optional<std::string>& order) {
  if (order && !format.has_paths)
    throw InputError("{} stores no paths to put in order", format.name)
        .advising("give {}", {{"format", "npy"}});
  return order ? solvers::parse_order(*order) : default_order;
}

/// Throws InputError if the new corpus would take the place of anything but an old one.
void require_room(const CorpusRequest& request, const FileNames& names,
                  const std::optional<FileNames>& old) {
  const auto is_old = [&](const std::string& name) { return old && old->owns(name); };
  for (const std::string& input : request.inputs) {
    const std::string name = fs::relative(input, request.folder);
    if (names.owns(name) || is_old(name))
      throw InputError("{} is one of the inputs; choose another folder", input);
  }
  for_each_entry(request.folder, [&](const fs::path& path, const std::string& name) {
    const bool is_in_the_way = name.ends_with('/')
                                   ? names.owns(name.substr(0, name.size() - 1))
                                   : names.owns(name + '/') || (names.owns(name) && !is_old(name));
    if (is_in_the_way) {
      throw InputError("{} is in the way and is not part of a mazemark corpus; move it",
                       path.string());
    }
  });
}

class Writer : public CorpusSink {
 public:
  Writer(const CorpusRequest& request, Source source, unsigned threads, std::stop_token stop)
      : source_(std::move(source)),
        manifest_(manifest_for(request, threads)),
        names_(require_fit(FileNames(manifest_), request.sweep)),
        order_(order_for(names_.format(), request.order)),
        distinct_(source_, std::move(stop)),
        name_(request.folder),
        folder_(request.folder, request.may_replace) {
    std::optional<FileNames> old;
    if (fs::exists(manifest_path(name_ / index_name)))
      old.emplace(read_manifest(name_ / index_name));
    require_room(request, names_, old);
    if (old) folder_.replaces([old](const std::string& name) { return old->owns(name); });

    begin_index(Split{}, index_name);
    const Format& format = names_.format();
    if (format.is_table) add_cards(format.files[0]);
    for (const Split& split : names_.splits().all()) {
      if (!split.name.empty()) begin_index(split, split_index_name);
      if (!format.shares_files()) continue;
      const Contents headers = format.headers(names_.mazes_in(split), request.sweep.sizes.front());
      for (std::size_t part = 0; part < headers.size(); ++part)
        unwritten_[FileNames::in_folder_of(split, format.files[part])] = headers[part];
    }
  }

  [[nodiscard]] const Source& source() const override { return source_; }
  std::unique_ptr<Batch> start_batch() override { return std::make_unique<EncodedBatch>(*this); }
  void seal() override { folder_.seal(); }
  void commit() override { folder_.commit(index_name); }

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

  void begin_index(const Split& split, const char* name) {
    const std::string index = FileNames::in_folder_of(split, name);
    manifest_.describes = name;
    unwritten_[manifest_path(index)] = to_json_text(manifest_);
    unwritten_[index] = index_header();
  }

  /// A split's folder has a card of its own, as it has an index.
  void add_cards(const std::string& table) {
    std::vector<std::pair<std::string, std::string>> tables;
    for (const Split& split : names_.splits().all()) {
      unwritten_[FileNames::in_folder_of(split, hugging_face_card)] =
          hugging_face_card_for({{split.name, table}});
      tables.emplace_back(split.name, FileNames::in_folder_of(split, table));
    }
    unwritten_[hugging_face_card] = hugging_face_card_for(tables);
  }

  [[nodiscard]] EncodedMaze encode(const Outcome& outcome) const {
    const auto& [index, maze, results, features] = outcome;
    const bool has_path = names_.format().has_paths && results.optimal;
    const Path path = has_path ? shortest_path(maze.instance, order_) : Path();
    const Place place = names_.place_of(index);
    return {index, manifest_.plan.corpus->unique ? Distinct::Key(maze) : Distinct::Key(),
            index_row(maze, place, results.optimal),
            names_.format().encode({maze, path, place.file})};
  }

  void store(std::vector<EncodedMaze>& mazes) {
    for (EncodedMaze& maze : mazes) {
      if (manifest_.plan.corpus->unique) make_distinct(maze);
      for (std::size_t part = 0; part < maze.contents.size(); ++part)
        unwritten_[names_.place_of(maze.index, part).file] += maze.contents[part];
      unwritten_[index_name] += maze.index_row;
      const Split& split = names_.splits().of_number(maze.index % manifest_.plan.sweep()->count);
      if (!split.name.empty())
        unwritten_[FileNames::in_folder_of(split, split_index_name)] += maze.index_row;
    }
    for (auto& [file, bytes] : unwritten_) {
      os::Output output(folder_.draft() / file, os::Output::IfExists::append, name_ / file);
      output.write(bytes);
      output.flush();
      bytes.clear();
    }
    if (!names_.format().shares_files()) unwritten_.clear();
  }

  void make_distinct(EncodedMaze& encoded) {
    auto maze = distinct_.replacement(encoded.index, encoded.key);
    if (!maze) return;
    Results results{optimal_cost(maze->instance), {}};
    encoded = encode({encoded.index, std::move(*maze), std::move(results)});
  }

  Source source_;
  Manifest manifest_;
  FileNames names_;
  Order order_;
  Distinct distinct_;
  fs::path name_;
  StagedFolder folder_;
  /// The next batch adds these bytes to these files.
  std::map<std::string, std::string> unwritten_;
};

}  // namespace

std::unique_ptr<CorpusSink> corpus_sink(const CorpusRequest& request,
                                        const Catalogue<GeneratorKind>& generators,
                                        unsigned threads, const std::stop_token& stop) {
  return corpus_sink(request, sweep_source(request.sweep, generators, request.redrawing), threads,
                     stop);
}

std::unique_ptr<CorpusSink> corpus_sink(const CorpusRequest& request, Source source,
                                        unsigned threads, const std::stop_token& stop) {
  return std::make_unique<Writer>(request, std::move(source), threads, stop);
}

}  // namespace mazemark
