// Tells a corpus, a split of one and mazemark's own results from anything else in a folder.
#include "index.hpp"
#include "mazemark/corpus.hpp"
#include "mazemark/staged_file.hpp"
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

/// Whether the folder has only files just as `generate` writes them, in a format without endpoints.
bool has_lost_its_index(const fs::path& folder, const std::string& costs) {
  if (fs::exists(folder / "mazes.npy") && fs::exists(folder / "endpoints.npy")) return true;
  std::string sample;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const std::string number = entry.path().stem();
    const bool is_bare = entry.path().extension() == ".png" || entry.path().extension() == ".csv";
    if (number.starts_with('.')) continue;
    if (!is_bare || number.size() < 6 || !to_whole(number)) return false;
    sample = entry.path();
  }
  if (sample.empty()) return false;
  const std::string bytes = read_file(sample);
  const ReadOptions options =
      costs.empty() ? ReadOptions{.wall = "1", .keeps_margins = true} : ReadOptions{.costs = costs};
  const auto grid = parse_mazes(bytes, sample, options).queries.at(0).instance.grid;
  return bytes == write_png(*grid) || bytes == write_matrix(*grid);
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

Source open(const Inputs& inputs, const Catalogue<GeneratorKind>& generators,
            const std::string& root, bool is_for_walls) {
  const bool has_endpoints = inputs.read.start || inputs.read.goal;
  const auto open_folder = [&](const fs::path& folder, Source& source) -> std::optional<MazeGroup> {
    auto corpus = find_corpus(folder);
    if (!corpus && !has_endpoints && !is_for_walls &&
        has_lost_its_index(folder, inputs.read.costs)) {
      throw InputError(
          "{} looks like a part of a corpus without the index that has its endpoints; run it in "
          "its corpus, or name its files to have endpoints chosen for them",
          folder.string());
    }
    if (!corpus) return std::nullopt;
    if (has_endpoints || inputs.read.lines) {
      throw InputError("the corpus {} has its own endpoints; to choose others, name its files",
                       folder.string());
    }
    if (!inputs.read.costs.empty())
      throw InputError("the corpus {} holds its own costs, so give none", folder.string());
    corpus->must_be_whole = is_for_walls;
    return open_corpus(*corpus, inputs.moves, source);
  };
  return input_source(inputs, {root, open_folder, is_our_output, generators});
}

}  // namespace

Source open_inputs(const Inputs& inputs, const Catalogue<GeneratorKind>& generators,
                   const std::string& root) {
  return open(inputs, generators, root, false);
}

bool is_corpus(const std::string& folder) { return find_corpus(folder).has_value(); }

void list_corpus(const std::string& folder, const std::function<void(const ListedMaze&)>& take) {
  const auto corpus = find_corpus(folder);
  if (!corpus) throw InputError("{} is no corpus", folder);
  const std::string own_name = fs::canonical(folder).filename();
  IndexReader index(corpus->index);
  while (const auto entry = index.next()) {
    const auto& [file, split, record] = entry->place;
    if (!corpus->split.empty() && split != corpus->split) continue;
    take({entry->size, entry->moves, corpus->has_moved ? own_name : split, corpus->file_of(file),
          record});
  }
}

Source open_excluded(const std::vector<std::string>& paths,
                     const Catalogue<GeneratorKind>& generators) {
  return open({paths}, generators, "/", true);
}

}  // namespace mazemark
