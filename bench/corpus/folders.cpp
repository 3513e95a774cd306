// Tells a corpus, a split of one and mazemark's own results from anything else in a folder.
#include "claim.hpp"
#include "index.hpp"
#include "mazemark/input_record.hpp"
#include "mazemark/system/temporary_folder.hpp"
#include "reader.hpp"

namespace mazemark {
namespace {

using namespace corpus;
namespace fs = std::filesystem;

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
         name == old_dataset_manifest ||
         ((name.ends_with(".csv") || name.ends_with(partial_suffix)) &&
          fs::exists(manifest_path(file)));
}

/// Whether the path is a corpus in a paper's layout, a split of one, or a file of a split.
bool needs_importing(const fs::path& path) {
  if (fs::is_directory(path)) return has_foreign_layout(path);
  return (path.extension() == ".jsonl" || path.extension() == ".parquet" ||
          path.extension() == ".npy") &&
         has_foreign_layout(fs::absolute(path).parent_path());
}

/// Its files are the truth, and only their importer can read them.
MazeGroup imported(const fs::path& path, std::optional<Rules> moves, const Importer& importer,
                   Source& source) {
  const auto scratch = std::make_shared<const os::TemporaryFolder>();
  importer(path, scratch->path / "corpus");
  Source unused;
  MazeGroup group = open_corpus({scratch->path / "corpus" / index_name}, moves, unused);
  group.open = [scratch, open = std::move(group.open)] { return open(); };
  for_each_entry(path, [&](const fs::path& file, const std::string& name) {
    if (!name.ends_with('/')) source.files.push_back(file);
  });
  if (fs::is_directory(path)) return group;
  for (const fs::path& file : {path, path.parent_path() / manifest_path(index_name),
                               path.parent_path() / manifest_path(split_index_name),
                               path.parent_path() / old_dataset_manifest}) {
    if (fs::exists(file)) source.files.push_back(file);
  }
  return group;
}

Source open(const Inputs& inputs, const Catalogue<GeneratorKind>& generators,
            const Importer& importer, const std::string& root, bool is_for_walls) {
  const bool has_endpoints = inputs.read.start || inputs.read.goal;
  const auto open_whole = [&](const fs::path& folder, Source& source) -> std::optional<MazeGroup> {
    if (needs_importing(folder)) {
      if (const auto given = inputs.read.settings(); !given.empty()) {
        throw InputError("the dataset {} says how its mazes are read", folder.string())
            .advising("leave out {}", {{given.front().first}});
      }
      return imported(folder, inputs.moves, importer, source);
    }
    if (!fs::is_directory(folder)) return std::nullopt;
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
  Source source = input_source(inputs, {root, open_whole, is_our_output, generators});
  // An index and an array are read as streams, and a paper's layout by another program.
  for (const std::string& file : source.files) InputRecord::add(file);
  return source;
}

}  // namespace

Source open_inputs(const Inputs& inputs, const Catalogue<GeneratorKind>& generators,
                   const Importer& importer, const std::string& root) {
  return open(inputs, generators, importer, root, false);
}

bool is_corpus(const std::string& folder) {
  return !has_foreign_layout(folder) && find_corpus(folder).has_value();
}

std::map<std::string, std::string> ids_by_checksum(const std::string& index) {
  std::map<std::string, std::string> ids;
  IndexReader reader(index);
  while (const auto entry = reader.next()) {
    if (!std::holds_alternative<ArrayId>(entry->id))
      ids.emplace(entry->checksum, to_string(entry->id));
  }
  return ids;
}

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
                     const Catalogue<GeneratorKind>& generators, const Importer& importer) {
  return open({paths}, generators, importer, "/", true);
}

}  // namespace mazemark
