// Tells a corpus, a split of one and mazemark's own results from anything else in a folder.
#include "index.hpp"
#include "mazemark/corpus.hpp"
#include "mazemark/output.hpp"
#include "reader.hpp"

namespace mazemark {
namespace {

using namespace corpus;
namespace fs = std::filesystem;

std::optional<CorpusPlan> corpus_plan_beside(const fs::path& index) {
  if (!fs::exists(manifest_path(index))) return std::nullopt;
  // A manifest of ours that cannot be read is an error, but another program's is not.
  if (read_file(manifest_path(index)).find("mazemark_format") == std::string::npos)
    return std::nullopt;
  return read_manifest(index).plan.corpus;
}

/// Whether this is the index of a corpus of ours, or would be if the corpus were whole.
bool is_our_index(const fs::path& index) {
  return corpus_plan_beside(index) || has_index_header(index) ||
         has_index_header(index.string() + partial_suffix);
}

std::optional<CorpusPath> find_corpus(const fs::path& folder) {
  if (is_our_index(folder / index_name)) return CorpusPath{folder / index_name};

  const fs::path above = (folder / ".." / index_name).lexically_normal();
  const std::string name = fs::canonical(folder).filename();
  const auto plan = corpus_plan_beside(above);
  const Splits splits(plan ? plan->splits : "");
  if (std::ranges::count(splits.all(), name, &Split::name) > 0 && plan)
    return CorpusPath{above, name};
  if (is_our_index(folder / split_index_name))
    return CorpusPath{folder / split_index_name, "", true};

  // A split of format 1 has no index of its own, so it can be known only by the gap that it left.
  for (const Split& split : splits.all()) {
    if (split.name.empty() || fs::exists(above.parent_path() / split.name)) continue;
    throw InputError(
        "{} may be the split {} under another name, and its endpoints are in {}; give the split "
        "its name back, or move this folder out of the corpus",
        folder.string(), split.name, above.string());
  }
  return std::nullopt;
}

bool is_our_output(const fs::path& file) {
  const std::string name = lower_case(file.filename().string());
  return name.ends_with(".meta.json") || name.ends_with(".csv.shards") ||
         ((name.ends_with(".csv") || name.ends_with(partial_suffix)) &&
          fs::exists(manifest_path(file)));
}

}  // namespace

Source open_inputs(const Inputs& inputs, const std::string& root) {
  const auto open_folder = [&](const fs::path& folder, Source& source) -> std::optional<MazeGroup> {
    const auto corpus = find_corpus(folder);
    if (!corpus) return std::nullopt;
    if (inputs.read.start || inputs.read.goal) {
      throw InputError("the corpus {} has its own endpoints; to choose others, name its files",
                       folder.string());
    }
    return open_corpus(*corpus, inputs.moves, source);
  };
  return input_source(inputs, {root, open_folder, is_our_output});
}

}  // namespace mazemark
