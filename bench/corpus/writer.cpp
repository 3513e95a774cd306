#include <unordered_set>

#include "file_names.hpp"
#include "mazemark/corpus.hpp"
#include "mazemark/manifest.hpp"
#include "mazemark/optimal.hpp"
#include "mazemark/output.hpp"
#include "symmetry.hpp"

namespace mazemark {
namespace {

using namespace corpus;
namespace fs = std::filesystem;

/// A file that many mazes add to. It takes its real name only when it is whole.
class GrowingFile {
 public:
  GrowingFile(const std::string& path, std::string header)
      : path_(path),
        output_(path + partial_suffix, Output::IfExists::refuse),
        unwritten_(std::move(header)) {}

  void add(std::string_view bytes) { unwritten_ += bytes; }
  void flush() { output_.write(std::exchange(unwritten_, {})); }
  void finish() {
    output_.sync();
    rename_file(path_ + partial_suffix, path_);
  }

 private:
  std::string path_;
  Output output_;
  std::string unwritten_;
};

struct Candidate {
  std::uint64_t index = 0;
  Draw draw;
  Maze maze{};
  std::uint64_t hash = 0;
  std::string index_row{};
  Contents contents{};
};

class Writer {
 public:
  Writer(const Sweep& sweep, const CorpusRequest& request, const SweepMazes& source,
         const FileNames& names)
      : sweep_(sweep),
        drawers_(source.drawers),
        names_(names),
        folder_(request.folder),
        unique_(source.mazes.plan.contains("unique")),
        odds_of_new_(drawers_.size()),
        index_(folder_ / index_name, index_header()) {
    const Format& format = names.format();
    if (!format.shares_files()) return;
    for (const Split& split : names.splits()) {
      const Contents headers = format.headers(split.count * drawers_.size(), sweep.sizes.front());
      for (std::size_t part = 0; part < headers.size(); ++part) {
        const std::string file = names.place_of(split.first, part).file;
        shared_.try_emplace(file, folder_ / file, headers[part]);
      }
    }
  }

  /// The part that runs in parallel.
  [[nodiscard]] Candidate prepare(std::uint64_t index) const {
    Candidate candidate{index, {index % sweep_.count}};
    draw(candidate);
    encode(candidate);
    return candidate;
  }

  void store(std::vector<Candidate>& batch) {
    for (Candidate& candidate : batch) {
      if (unique_) redraw_until_new(candidate);
      for (std::size_t part = 0; part < candidate.contents.size(); ++part) {
        const std::string file = names_.place_of(candidate.index, part).file;
        if (names_.format().shares_files()) {
          shared_.at(file).add(candidate.contents[part]);
        } else {
          Output(folder_ / file, Output::IfExists::refuse).write(candidate.contents[part]);
        }
      }
      index_.add(candidate.index_row);
    }
    for (auto& [name, file] : shared_) file.flush();
    index_.flush();
  }

  void finish() {
    for (auto& [name, file] : shared_) file.finish();
    index_.finish();
  }

 private:
  [[nodiscard]] std::size_t group_of(const Candidate& candidate) const {
    return candidate.index / sweep_.count;
  }

  void draw(Candidate& candidate) const {
    candidate.maze = drawers_[group_of(candidate)]->draw(candidate.draw);
    if (unique_) candidate.hash = symmetric_hash(*candidate.maze.instance.grid);
  }

  void encode(Candidate& candidate) const {
    const Place place = names_.place_of(candidate.index);
    const auto optimal = optimal_cost(candidate.maze.instance);
    candidate.index_row = index_row(candidate.maze, place, optimal);
    candidate.contents = names_.format().encode({candidate.maze, optimal, place.file});
  }

  /// Runs in plan order, so which of two twins stays does not depend on the threads.
  void redraw_until_new(Candidate& candidate) {
    const Draw first = candidate.draw;
    Quest quest(odds_of_new_[group_of(candidate)], sweep_.filter.patience,
                "was new, as --unique and --split require");
    while (!seen_.insert(candidate.hash).second) {
      quest.fail([&] { return drawers_[group_of(candidate)]->recipe().id({first.number}); });
      ++candidate.draw.redraws;
      draw(candidate);
    }
    quest.pass();
    if (candidate.draw.redraws != first.redraws) encode(candidate);
  }

  const Sweep& sweep_;
  const std::vector<std::shared_ptr<Drawer>>& drawers_;
  const FileNames& names_;
  fs::path folder_;
  bool unique_;
  std::unordered_set<std::uint64_t> seen_;
  std::vector<Odds> odds_of_new_;
  GrowingFile index_;
  std::map<std::string, GrowingFile> shared_;
};

void require_fit(const Format& format, const std::vector<Size>& sizes) {
  if (format.needs_one_size && sizes.size() > 1) {
    throw InputError("{} holds mazes of one size, but there are {} sizes; give one --size",
                     format.name, sizes.size());
  }
  for (const Size size : sizes) {
    if (static_cast<std::uint64_t>(std::max(size.width, size.height)) > format.longest_side) {
      throw InputError("{} holds at most {} cells a side", format.name, format.longest_side);
    }
  }
}

}  // namespace

std::uint64_t write_corpus(const Sweep& sweep, const CorpusRequest& request,
                           const Listener& listener) {
  SweepMazes source = mazes_of(sweep);
  Mazes& mazes = source.mazes;
  mazes.plan["format"] = format_named(request.format).name;
  if (!request.splits.empty()) mazes.plan["split"] = request.splits;
  if (request.unique || !request.splits.empty()) mazes.plan["unique"] = "true";
  const FileNames names(mazes.plan, mazes.size());
  require_fit(names.format(), sweep.sizes);
  make_room(request.folder, names, request.force);
  for (const std::string& caveat : mazes.caveats) listener.warn(caveat);

  const std::string index_path = fs::path(request.folder) / index_name;
  Manifest manifest = start_manifest(index_path, mazes, mazes.size(), request.parallelism.threads);
  write_manifest(index_path, manifest);

  Writer writer(sweep, request, source, names);
  const auto work = [&](std::span<const PendingMaze> pending, unsigned /*worker*/) -> Commit {
    std::vector<Candidate> batch;
    for (const PendingMaze& maze : pending) batch.push_back(writer.prepare(maze.index));
    return [&writer, batch = std::move(batch)]() mutable { writer.store(batch); };
  };
  process_in_order(mazes, {}, request.parallelism, listener, work);
  writer.finish();

  manifest.complete = true;
  write_manifest(index_path, manifest);
  return mazes.size();
}

}  // namespace mazemark
