#include "mazemark/staged_folder.hpp"

#include <algorithm>

#include "mazemark/errors.hpp"
#include "mazemark/text.hpp"

namespace mazemark {
namespace {

namespace fs = std::filesystem;

bool never(const std::string& /*name*/) { return false; }

bool is_taken(const fs::path& path) { return fs::exists(fs::symlink_status(path)); }

void link_missing(const fs::path& from, const fs::path& to,
                  const StagedFolder::IsOld& is_left_out) {
  for_each_entry(from, [&](const fs::path& path, const std::string& name) {
    if (is_left_out(name)) return;
    const fs::path copy = to / name;
    fs::create_directories((to / trim(name, "/")).parent_path());
    if (name.ends_with('/')) {
      fs::create_directory(copy, path);
    } else if (!is_taken(copy)) {
      fs::create_hard_link(path, copy);
    }
  });
}

template <class Work>
void writing(const std::string& name, Work work) {
  try {
    work();
  } catch (const fs::filesystem_error& error) {
    throw WorkError("cannot write {}: {}", name, error.code().message());
  }
}

}  // namespace

void for_each_entry(const fs::path& folder,
                    const std::function<void(const fs::path&, const std::string&)>& visit) {
  if (!fs::is_directory(folder)) return;
  const std::size_t prefix = (folder / "").native().size();
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    const bool is_folder = !entry.is_symlink() && entry.is_directory();
    visit(entry, entry.path().native().substr(prefix) + (is_folder ? "/" : ""));
  }
}

StagedFolder::StagedFolder(std::string path, bool may_replace)
    : name_(std::move(path)), may_replace_(may_replace), is_old_(never) {
  target_ = fs::weakly_canonical(fs::absolute(followed(name_)));
  if (!target_.has_filename()) target_ = target_.parent_path();
  if (fs::exists(target_) && !fs::is_directory(target_))
    throw InputError("{} exists and is not a folder", name_);
  is_pinned_ = fs::exists(target_) && !os::can_be_renamed(target_);
  lock_.emplace(is_pinned_ ? target_ : target_.parent_path(), target_, name_);
  draft_ = lock_->path().string() + ".new";
  aside_ = lock_->path().string() + ".old";
  writing(name_, [&] {
    if (fs::exists(aside_)) os::rename_unless_taken(aside_, target_);
    fs::remove_all(aside_);
    fs::remove_all(draft_);
    if (!may_replace_) require_empty();
    fs::create_directory(draft_);
    if (fs::exists(target_)) fs::permissions(draft_, fs::status(target_).permissions());
  });
}

StagedFolder::~StagedFolder() {
  std::error_code left_to_the_next_writer;
  fs::remove_all(draft_, left_to_the_next_writer);
}

void StagedFolder::require_empty() const {
  if (!fs::exists(target_)) return;
  for (const fs::directory_entry& entry : fs::directory_iterator(target_)) {
    if (entry == draft_ || entry == lock_->path()) continue;
    throw InputError("{} is not empty", name_)
        .advising("choose another name, or give {}", {{"force"}});
  }
}

void StagedFolder::replaces(IsOld is_old) {
  if (is_old && is_pinned_) {
    throw InputError(
        "{} cannot be replaced safely, as it is a mount point or its parent is not writable; "
        "empty it first, or write to a folder inside it",
        name_);
  }
  if (is_old) is_old_ = std::move(is_old);
  if (!fs::exists(target_)) return;
  const auto require_writable = [&](const fs::path& path, const std::string& name) {
    if ((name.empty() || name.ends_with('/')) && !os::is_writable(path))
      throw InputError("cannot write {}: it is read-only", (fs::path(name_) / name).string());
  };
  require_writable(target_, "");
  for_each_entry(target_, require_writable);
  if (is_pinned_) return;
  // Only a trial shows whether the user's other files can be linked, as `seal` must do.
  writing(name_, [&] {
    fs::create_directory(draft_ / "trial");
    link_missing(target_, draft_ / "trial", is_old_);
    fs::remove_all(draft_ / "trial");
  });
}

void StagedFolder::seal() {
  writing(name_, [&] {
    os::sync_folder(draft_);
    if (!may_replace_) return require_empty();
    for_each_entry(draft_, [&](const fs::path&, const std::string& name) {
      if (!name.ends_with('/') && !is_old_(name) && is_taken(target_ / name))
        throw InputError("{} is in the way; move it", (fs::path(name_) / name).string());
    });
    // The user's other files must be at the path at every moment, so both folders have them.
    if (!is_pinned_) link_missing(target_, draft_, is_old_);
  });
}

void StagedFolder::commit(const std::string& last) {
  writing(name_, [&] {
    if (!is_pinned_ && os::rename_unless_taken(draft_, target_)) return;
    if (!may_replace_) require_empty();
    if (is_pinned_) return move_in(last);
    trade_names();
    give_back_the_original();
  });
}

void StagedFolder::trade_names() const {
  if (os::exchange(draft_, target_)) return;
  fs::rename(target_, aside_);
  fs::rename(draft_, target_);
  fs::rename(aside_, draft_);
}

/// The path now has a copy of the user's folder. If anything but the old result is in the original,
/// or a shell stands in it, the original gets the new result and then its name again.
void StagedFolder::give_back_the_original() const {
  std::error_code has_no_working_folder;
  bool is_in_use =
      (fs::current_path(has_no_working_folder) / "").native().starts_with((draft_ / "").native());
  std::vector<fs::path> old;
  for_each_entry(draft_, [&](const fs::path& path, const std::string& name) {
    if (is_old_(name)) {
      old.push_back(path);
    } else {
      is_in_use = true;
    }
  });
  if (!is_in_use) return;
  std::error_code holds_other_files;
  std::for_each(old.rbegin(), old.rend(),
                [&](const fs::path& path) { fs::remove(path, holds_other_files); });
  link_missing(target_, draft_, never);
  trade_names();
  link_missing(draft_, target_, never);
}

void StagedFolder::move_in(const std::string& last) const {
  std::vector<std::string> names;
  for_each_entry(draft_, [&](const fs::path&, const std::string& name) { names.push_back(name); });
  for (const std::string& name : names) {
    if (name.ends_with('/')) {
      fs::create_directory(target_ / name);
    } else if (name != last) {
      publish(draft_ / name, target_ / name, false);
    }
  }
  publish(draft_ / last, target_ / last, false);
}

}  // namespace mazemark
