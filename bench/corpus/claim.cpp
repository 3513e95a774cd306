// What is at a corpus's path, and the one rule by which it may be replaced.
#include "claim.hpp"

#include <nlohmann/json.hpp>

#include "file_names.hpp"
#include "mazemark/input_record.hpp"

namespace mazemark {
namespace corpus {
namespace {

namespace fs = std::filesystem;

/// Gives the layout and the files of a dataset of 0.2 or 0.3.
std::optional<std::pair<std::string, std::set<std::string>>> old_dataset_in(
    const fs::path& folder) {
  const fs::path path = folder / old_dataset_manifest;
  if (!fs::exists(path)) return std::nullopt;
  const InputRecord::Pause pause;
  try {
    const auto json = nlohmann::json::parse(read_file(path));
    std::set<std::string> files = json.at("files");
    files.insert(old_dataset_manifest);
    return std::pair(json.at("layout").get<std::string>(), std::move(files));
  } catch (const nlohmann::json::exception& error) {
    throw InputError("{} is not a mazemark manifest: {}", path.string(), error.what());
  }
}

StagedFolder::IsOld corpus_in(const fs::path& folder) {
  if (const auto old = old_dataset_in(folder))
    return [files = old->second](const std::string& name) { return is_among(files, name); };
  if (fs::exists(manifest_path(folder / split_index_name)))
    throw InputError(
        "{} is one split of a corpus, which is replaced only whole; choose another folder",
        folder.string());
  if (!fs::exists(manifest_path(folder / index_name))) return {};
  return [names = FileNames(read_manifest(folder / index_name))](const std::string& name) {
    return names.owns(name);
  };
}

}  // namespace

std::optional<CorpusPlan> corpus_plan_beside(const fs::path& index) {
  if (!fs::exists(manifest_path(index))) return std::nullopt;
  const InputRecord::Pause pause;
  // A manifest of ours that cannot be read is an error, but another program's is not.
  if (read_file(manifest_path(index)).find("mazemark_format") == std::string::npos)
    return std::nullopt;
  return read_manifest(index).plan.corpus;
}

bool has_foreign_layout(const fs::path& folder) {
  for (const char* index : {index_name, split_index_name}) {
    if (const auto plan = corpus_plan_beside(folder / index)) return !is_own_format(plan->format);
  }
  // There, "text" is the layout of questions, and "corpus" is our format of text.
  if (const auto old = old_dataset_in(folder))
    return old->first == "text" || (old->first != "corpus" && !is_own_format(old->first));
  // A split of such a dataset had only its ids beside its arrays.
  return fs::is_regular_file(folder / "ids.csv") &&
         read_file(folder / "ids.csv").starts_with("maze,checksum");
}

}  // namespace corpus

CorpusFolder::CorpusFolder(const std::string& path, bool may_replace)
    : name(path), staged(path, may_replace), is_old_(corpus::corpus_in(path)) {
  require_room_for([](const std::string&) { return false; });
  staged.replaces(is_old_);
}

void CorpusFolder::require_room_for(const StagedFolder::IsOld& is_new) const {
  const auto require_unread = [](const std::string& path) {
    if (InputRecord::has(path))
      throw InputError("{} is one of the inputs; choose another folder", path);
  };
  require_unread(name);
  for_each_entry(name, [&](const std::filesystem::path& path, const std::string& own) {
    if (is_new(own) || (is_old_ && is_old_(own))) require_unread(path);
    const bool is_in_the_way =
        own.ends_with('/') ? is_new(own.substr(0, own.size() - 1))
                           : is_new(own + '/') || (is_new(own) && !(is_old_ && is_old_(own)));
    if (is_in_the_way) {
      throw InputError("{} is in the way and is not part of a mazemark corpus; move it",
                       path.string());
    }
  });
}

}  // namespace mazemark
