#include "mazemark/merge.hpp"

#include <filesystem>

#include "upgrade.hpp"
#include "written_rows.hpp"

namespace mazemark {
namespace {

struct ShardFile {
  std::string path;
  Manifest manifest;

  [[nodiscard]] Shard shard() const { return manifest.plan.shard.value(); }
};

ShardFile shard_at(const std::string& path) {
  if (path.ends_with(".json") || !std::filesystem::is_regular_file(path))
    throw InputError("{} is not a CSV file", path);
  ShardFile file{path, read_manifest(path)};
  if (!file.manifest.plan.shard || !file.manifest.plan.lineup)
    throw InputError("{} is not a shard, but a whole run", path);
  return file;
}

std::optional<std::string> difference_between(const ShardFile& file, const ShardFile& first) {
  if (file.shard().count != first.shard().count)
    return fmt::format("the sweep has {} shards, not {}", file.shard().count, first.shard().count);
  Plan plan = file.manifest.plan;
  plan.shard = first.shard();
  return first_difference(plan, first.manifest.plan);
}

/// `first_rows` has the shard that began with each maze's rows. Only a copy has their very times.
std::optional<std::string> fault_in(const ShardFile& file,
                                    std::map<std::string, std::string>& first_rows) {
  try {
    WrittenRows rows(file.path, file.manifest);
    while (rows.next_maze()) {
      if (rows.mazes() > 1) continue;
      const auto [twin, is_new] = first_rows.emplace(rows.rows(), file.path);
      if (!is_new) return "has the rows of " + twin->second;
    }
    if (file.manifest.complete && rows.mazes() == file.manifest.own_mazes() &&
        rows.bytes() == std::filesystem::file_size(file.path)) {
      return std::nullopt;
    }
    return "is incomplete; resume its run";
  } catch (const InputError& error) {
    return fmt::format("was changed: {}", error.what());
  }
}

/// The shards are keyed by number. Every fault is named at once, as each can take a day to mend.
std::map<std::uint64_t, ShardFile> full_set(const std::vector<std::string>& paths) {
  std::vector<ShardFile> files;
  files.reserve(paths.size());
  for (const std::string& path : paths) files.push_back(shard_at(path));
  // The others are held to the shard that knows the most of the outside solvers' files.
  const ShardFile& first = *std::ranges::max_element(
      files, {}, [](const auto& file) { return file.manifest.plan.lineup->programs.size(); });

  std::map<std::uint64_t, ShardFile> set;
  std::map<std::string, std::string> first_rows;
  std::vector<std::string> faults;
  for (const ShardFile& file : files) {
    std::optional<std::string> fault;
    if (const auto difference = difference_between(file, first)) {
      fault = fmt::format("is from another plan than {}: {}", first.path, *difference);
    } else if (const auto [place, is_new] = set.emplace(file.shard().index, file); !is_new) {
      fault = "is repeated: it is also " + place->second.path;
    } else {
      fault = fault_in(file, first_rows);
    }
    if (fault)
      faults.push_back(fmt::format("{} (shard {}) {}", file.path, file.shard().text(), *fault));
  }
  std::vector<std::string> missing;
  for (Shard shard{0, first.shard().count}; shard.index < shard.count; ++shard.index) {
    if (!set.contains(shard.index)) missing.push_back(shard.text());
  }
  if (!missing.empty()) faults.push_back("missing: shard " + join(missing, ", "));
  if (!faults.empty()) throw InputError("cannot merge:\n  {}", join(faults, "\n  "));
  return set;
}

Manifest merged_manifest(const std::map<std::uint64_t, ShardFile>& set) {
  Manifest whole = set.at(0).manifest;
  whole.plan.shard.reset();
  whole.complete = false;
  whole.checksums = RowChecksums(whole.mazes);
  whole.parts.clear();
  for (const auto& [index, file] : set) {
    whole.format = std::max(whole.format, file.manifest.format);
    std::vector<Facts> parts = file.manifest.parts;
    parts.push_back(file.manifest.maker());
    for (Facts& part : parts) {
      part["shard"] = file.shard().text();
      whole.parts.push_back(std::move(part));
    }
  }
  return whole;
}

}  // namespace

Tally merge(const std::vector<std::string>& shards, const Destination& destination,
            const Catalogue<GeneratorKind>& generators, const Catalogue<SolverKind>& solvers) {
  constexpr std::size_t bytes_a_write = 1U << 20U;
  if (shards.empty()) throw InputError("name the CSV of every shard");
  for (const std::string& shard : shards) record_results(shard);
  require_free(destination);
  // The shards are checked in full before the CSV is begun, so this holds its name till then.
  std::optional<DraftFile> claim;
  if (const auto& out = destination.path; out && !os::is_stream(*out))
    claim.emplace(std::filesystem::path(followed(*out)).parent_path(), followed(*out), *out);
  auto set = full_set(shards);
  for (auto& [index, file] : set) {
    if (needs_upgrade(file.manifest))
      upgrade(file.manifest, file.path, generators, solvers, set.size());
  }
  const Manifest whole = merged_manifest(set);
  std::vector<WrittenRows> readers;
  std::vector<std::string> line_ends;
  for (const auto& [index, file] : set) {
    readers.emplace_back(file.path, file.manifest);
    line_ends.push_back(fields_added(file.manifest, whole.format) + '\n');
  }

  ResultsFile file(destination, whole);
  file.start(true);
  claim.reset();
  RowBlock block;
  for (std::uint64_t maze = 0; maze < whole.mazes; ++maze) {
    const std::size_t shard = maze % readers.size();
    if (!readers[shard].next_maze())
      throw WorkError("{} changed during the merge", set.at(shard).path);
    const std::size_t start = block.text.size();
    for (const std::string_view row : words(readers[shard].rows(), "\n"))
      (block.text += row) += line_ends[shard];
    block.hashes.push_back(
        hash_of_rows(std::string_view(block.text).substr(start), columns_of(whole.format)));
    if (block.text.size() >= bytes_a_write) file.append(std::exchange(block, {}));
  }
  for (const WrittenRows& reader : readers) block.tally += reader.tally();
  file.append(block);
  file.finish();
  return file.tally();
}

}  // namespace mazemark
