#include "site.hpp"

namespace mazemark::corpus {
namespace {

namespace fs = std::filesystem;

constexpr const char* draft_name = ".mazemark.partial";

/// Shows `visit` everything in the folder, by its relative name.
template <class Visitor>
void for_each_entry(const fs::path& folder, Visitor visit) {
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    visit(entry, entry.path().lexically_relative(folder).string());
  }
}

/// The index goes first, so that what is left is never taken for a whole corpus. The manifest
/// stays, as it says what is ours.
void remove_corpus(const fs::path& folder, const FileNames& names) {
  fs::remove(folder / index_name);
  for_each_entry(folder, [&](const fs::directory_entry& entry, const std::string& name) {
    if (names.owns(name) && !entry.is_directory() && name != manifest_path(index_name))
      fs::remove(entry);
  });
  for (const Split& split : names.splits().all()) {
    std::error_code still_holds_other_files;
    if (!split.name.empty() && fs::is_directory(fs::symlink_status(folder / split.name)))
      fs::remove(folder / split.name, still_holds_other_files);
  }
}

}  // namespace

Site::Site(const CorpusRequest& request, const FileNames& names)
    : home_(request.folder), in_use_(home_) {
  if (!fs::exists(home_)) return;
  if (!fs::is_directory(home_)) throw InputError("{} exists and is not a folder", request.folder);
  if (fs::is_empty(home_)) return;
  if (!request.may_replace) {
    throw InputError("{} is not empty", request.folder)
        .advising("choose another name, or give {}", {{"force"}});
  }
  const fs::path index = home_ / index_name;
  if (fs::exists(manifest_path(index))) old_.emplace(read_manifest(index));
  require_room(request, names);
  if (!old_) return;

  // Either lock fails if another process is still writing here.
  if (fs::exists(index)) {
    old_index_.emplace(index, Output::IfExists::append);
    in_use_ = home_ / draft_name;
  } else {
    const Output lock(index.string() + partial_suffix, Output::IfExists::append);
    remove_corpus(home_, *old_);
  }
  fs::remove_all(home_ / draft_name);
}

Site::~Site() {
  std::error_code removed_by_the_next_replacement;
  if (is_draft()) fs::remove_all(in_use_, removed_by_the_next_replacement);
}

void Site::require_room(const CorpusRequest& request, const FileNames& names) const {
  for (const std::string& input : request.inputs) {
    const std::string name = fs::relative(input, home_);
    if (names.owns(name) || (old_ && old_->owns(name)))
      throw InputError("{} is one of the inputs; choose another folder", input);
  }
  for_each_entry(home_, [&](const fs::directory_entry& entry, const std::string& name) {
    if (names.owns(name) && (entry.is_directory() || !old_ || !old_->owns(name))) {
      throw InputError("{} is in the way and is not part of a mazemark corpus; move it",
                       entry.path().string());
    }
  });
  for (const Split& split : names.splits().all()) {
    const fs::file_status status = fs::symlink_status(home_ / split.name);
    if (!split.name.empty() && fs::exists(status) && !fs::is_directory(status)) {
      throw InputError("{} is in the way of the split's folder; move it",
                       (home_ / split.name).string());
    }
  }
}

void Site::finish() {
  if (!is_draft()) return;
  // From here on the draft is the only whole corpus, so a failure must not remove it.
  const fs::path draft = std::exchange(in_use_, home_);
  const std::string manifest = manifest_path(index_name);
  const Output lock((home_ / index_name).string() + partial_suffix, Output::IfExists::append);
  remove_corpus(home_, *old_);
  replace_file(draft / manifest, home_ / manifest);
  for_each_entry(draft, [&](const fs::directory_entry& entry, const std::string& name) {
    if (entry.is_directory()) {
      fs::create_directory(home_ / name);
    } else if (name != index_name) {
      replace_file(entry.path(), home_ / name);
    }
  });
  replace_file(draft / index_name, home_ / index_name);
  fs::remove_all(draft);
}

}  // namespace mazemark::corpus
