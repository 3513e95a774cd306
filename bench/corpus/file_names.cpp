#include "file_names.hpp"

#include <algorithm>

#include "mazemark/errors.hpp"
#include "mazemark/manifest.hpp"
#include "mazemark/output.hpp"
#include "mazemark/text.hpp"

namespace mazemark::corpus {
namespace {

namespace fs = std::filesystem;

const std::string& setting(const Plan& plan, const std::string& name) {
  if (!plan.contains(name)) throw InputError("the folder's manifest is not that of a corpus");
  return plan.at(name);
}

/// Shows `visit` everything in the folder, by its relative name.
template <class Visitor>
void for_each_entry(const fs::path& folder, Visitor visit) {
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    visit(entry, entry.path().lexically_relative(folder).string());
  }
}

}  // namespace

FileNames::FileNames(const Plan& plan, std::uint64_t mazes)
    : format_(&format_named(setting(plan, "format"))),
      mazes_(mazes),
      count_(parse_whole(setting(plan, "count"), "count", 1)),
      splits_(parse_splits(plan.contains("split") ? plan.at("split") : "", count_)),
      digits_(std::max<std::size_t>(6, std::to_string(mazes - 1).size())) {}

Place FileNames::place_of(std::uint64_t index, std::size_t part) const {
  const std::uint64_t number = index % count_;
  const Split& split = *std::prev(std::ranges::upper_bound(splits_, number, {}, &Split::first));
  const std::string folder = split.name.empty() ? "" : split.name + '/';
  if (format_->shares_files()) {
    return {folder + format_->files[part], split.name,
            index / count_ * split.count + number - split.first};
  }
  return {fmt::format("{}{:0{}}{}", folder, index, digits_, format_->files[part]), split.name};
}

bool FileNames::owns(std::string file) const {
  if (file.ends_with(partial_suffix)) file.erase(file.rfind('.'));
  if (file == index_name || file == manifest_path(index_name)) return true;
  const auto index = to_whole(split(fs::path(file).filename().string(), ".").front());
  for (std::size_t part = 0; part < format_->files.size(); ++part) {
    if (index && *index < mazes_ && file == place_of(*index, part).file) return true;
    for (const Split& split : splits_) {
      if (file == place_of(split.first, part).file) return true;
    }
  }
  return false;
}

void make_room(const fs::path& folder, const FileNames& names, bool force) {
  if (!fs::exists(folder)) return;
  if (!fs::is_directory(folder)) throw InputError("{} exists and is not a folder", folder.string());
  if (fs::is_empty(folder)) return;
  if (!force) {
    throw InputError("{} is not empty; choose another name, or give --force", folder.string());
  }

  const fs::path index = folder / index_name;
  const fs::path manifest_file = manifest_path(index);
  std::optional<FileNames> old;
  if (fs::exists(manifest_file)) {
    const Manifest manifest = read_manifest(index);
    old.emplace(manifest.plan, manifest.mazes);
  }
  for_each_entry(folder, [&](const fs::directory_entry& entry, const std::string& name) {
    if (names.owns(name) && (entry.is_directory() || !old || !old->owns(name))) {
      throw InputError("{} is in the way and is not part of a mazemark corpus; move it",
                       entry.path().string());
    }
  });
  for (const Split& split : names.splits()) {
    const fs::file_status status = fs::symlink_status(folder / split.name);
    if (!split.name.empty() && fs::exists(status) && !fs::is_directory(status)) {
      throw InputError("{} is in the way of the split's folder; move it",
                       (folder / split.name).string());
    }
  }
  if (!old) return;

  // Taking the lock fails if another process is still writing the old corpus.
  const Output lock(index.string() + partial_suffix, Output::IfExists::keep);
  fs::remove(index);
  for_each_entry(folder, [&](const fs::directory_entry& entry, const std::string& name) {
    if (old->owns(name) && !entry.is_directory() && entry.path() != manifest_file)
      fs::remove(entry);
  });
  for (const Split& split : old->splits()) {
    std::error_code still_holds_other_files;
    if (!split.name.empty() && fs::is_directory(fs::symlink_status(folder / split.name)))
      fs::remove(folder / split.name, still_holds_other_files);
  }
}

}  // namespace mazemark::corpus
