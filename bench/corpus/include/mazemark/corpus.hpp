// A corpus is a folder of generated mazes with an index.
#pragma once

#include "mazemark/goal_field.hpp"
#include "mazemark/manifest.hpp"

namespace mazemark {

std::vector<std::string> corpus_format_names();

struct CorpusRequest {
  std::string folder;
  Sweep sweep;
  std::string format = "text";
  /// This breaks ties between the shortest paths that a format stores.
  std::optional<std::string> order{};
  /// Splits imply this.
  bool unique = false;
  Redrawing redrawing{};
  bool may_replace = false;
  /// Nothing that the command reads may be written over.
  std::vector<std::string> inputs{};
  /// Evolved mazes have the options of their search here, for the manifest.
  std::optional<std::string> evolution{};
};

/// The sink that writes a corpus. An old corpus in its folder stays whole until `commit`.
class CorpusSink : public Sink {
 public:
  /// The sink must be run with this source, and with no solver.
  [[nodiscard]] virtual const Source& source() const = 0;
  /// These are the two steps of a StagedFolder.
  virtual void seal() = 0;
  virtual void commit() = 0;
};

/// Throws InputError, having touched nothing, for a request that cannot work.
std::unique_ptr<CorpusSink> corpus_sink(const CorpusRequest& request,
                                        const Catalogue<GeneratorKind>& generators,
                                        unsigned threads, const std::stop_token& stop);

/// Writes the mazes of this source, which has as many as the request's sweep.
std::unique_ptr<CorpusSink> corpus_sink(const CorpusRequest& request, Source source,
                                        unsigned threads, const std::stop_token& stop);

/// Writes any mazes into an empty folder, with an index. No plan made them, so there is no
/// manifest.
void save_corpus(const Source& source, const std::string& folder, std::string_view format,
                 Order order, const std::stop_token& stop);

/// Hugging Face's `datasets` takes every JSON file for data, unless a file of this name says which
/// are.
inline constexpr const char* hugging_face_card = ".huggingface.yaml";
/// Each split has its name and its file here. One without a name is called train.
std::string hugging_face_card_for(const std::vector<std::pair<std::string, std::string>>& splits);

/// Opens files, folders, corpora and lists of ids. Absolute paths are looked up under `root`.
Source open_inputs(const Inputs& inputs, const Catalogue<GeneratorKind>& generators,
                   const std::string& root = "/");

/// Whether the folder is a corpus of ours, or one of its splits.
bool is_corpus(const std::string& folder);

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
                     const Catalogue<GeneratorKind>& generators);

}  // namespace mazemark
