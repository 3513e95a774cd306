// A corpus is a folder of mazes with an index and a manifest. Its mazes are in a format of ours, or
// in the layout of a paper's dataset, whose files the Python package exports and imports.
#pragma once

#include "mazemark/goal_field.hpp"
#include "mazemark/manifest.hpp"
#include "mazemark/staged_folder.hpp"

namespace mazemark {

std::vector<std::string> corpus_format_names();

/// A folder that is locked for a new corpus. Only an old corpus in it is replaced, and stays whole
/// until the commit.
class CorpusFolder {
 public:
  /// Throws InputError, also if one of the inputs is a part of the old corpus.
  CorpusFolder(const std::string& path, bool may_replace);

  /// Throws InputError if these files would take the place of anything but the old corpus, or if
  /// that has been read since.
  void require_room_for(const StagedFolder::IsOld& is_new) const;

  [[nodiscard]] bool has_old_corpus() const { return is_old_ != nullptr; }

  std::filesystem::path name;
  StagedFolder staged;

 private:
  StagedFolder::IsOld is_old_;
};

class CorpusWriter {
 public:
  struct Part {
    /// This breaks ties between the shortest paths that a format stores.
    Order order = default_order;
    /// In a paper's layout, the exporter writes these mazes to this file of the draft.
    std::string exported_file{};
  };

  virtual ~CorpusWriter() = default;
  /// Adds the next of the plan's mazes. If those must be unique, they come in one call.
  virtual void add(const Source& source, const Part& part, const RunOptions& options,
                   const std::stop_token& stop) = 0;
  /// These are the two steps of a StagedFolder. If the exported files are tables that Hugging
  /// Face's `datasets` can load, any columns that it must be told of are given here.
  virtual void seal(const std::optional<std::string>& exported_features) = 0;
  virtual void commit() = 0;
};

/// Throws InputError if the sweep does not fit the corpus.
Plan corpus_plan(const Sweep& sweep, CorpusPlan corpus);
/// A corpus is not complete if the search for its mazes was cut short.
std::unique_ptr<CorpusWriter> corpus_writer(std::shared_ptr<CorpusFolder> folder, Plan plan,
                                            unsigned threads, bool is_complete = true);

/// Redraws the mazes of a sweep, which has `count` in each group, until no two have the same walls.
/// Of two twins the lower number stays, so a larger count keeps every maze of a smaller one. A
/// single group is left as it is, since its own order does that.
Source with_stable_draws(Source source, std::uint64_t count, const RunOptions& options,
                         const std::stop_token& stop);

/// Writes the mazes that are in the files of a paper's layout to a new corpus in a format of ours.
using Importer = std::function<void(const std::string& dataset, const std::string& corpus)>;

/// Opens files, folders, corpora and lists of ids. Absolute paths are looked up under `root`.
Source open_inputs(const Inputs& inputs, const Catalogue<GeneratorKind>& generators,
                   const Importer& importer, const std::string& root = "/");

/// Whether the folder is a corpus in a format of ours, or one of its splits.
bool is_corpus(const std::string& folder);

/// Reads an index, for mazes whose rows in a paper's layout have been cut or shuffled.
std::map<std::string, std::string> ids_by_checksum(const std::string& index);

struct ListedMaze {
  Size size;
  Rules moves;
  std::string split;
  std::string file;
  /// This is the maze's place, from 0, in a file that holds many.
  std::optional<std::uint64_t> record;
};

/// Tells where each maze of a corpus is stored, in the order that `open_inputs` gives them.
void list_corpus(const std::string& folder, const std::function<void(const ListedMaze&)>& take);

/// Opens them to keep their mazes out of a new corpus. An index that has lost rows is refused, as
/// the mazes that it no longer lists are still in the files that others load.
Source open_excluded(const std::vector<std::string>& paths,
                     const Catalogue<GeneratorKind>& generators, const Importer& importer);

}  // namespace mazemark
