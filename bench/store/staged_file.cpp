#include "mazemark/staged_file.hpp"

#include <xxhash.h>

#include "mazemark/errors.hpp"
#include "mazemark/input_record.hpp"

namespace mazemark {
namespace {

namespace fs = std::filesystem;
using IfExists = os::Output::IfExists;

InputError exists_error(const std::string& path) {
  return InputError("{} exists", path).advising("choose another name, or give {}", {{"force"}});
}

void copy_permissions(const fs::path& from, const fs::path& to) {
  std::error_code some_file_systems_have_none;
  if (fs::exists(from))
    fs::permissions(to, fs::status(from).permissions(), some_file_systems_have_none);
}

}  // namespace

DraftFile::DraftFile(const fs::path& folder, const fs::path& target, const std::string& name) {
  // A hash stands for the name, which may already be as long as names can be.
  const std::string own = target.filename();
  const fs::path path = folder / fmt::format(".mazemark-{:016x}{}",
                                             XXH3_64bits(own.data(), own.size()), partial_suffix);
  std::error_code reported_by_output;
  if (fs::is_regular_file(fs::symlink_status(path, reported_by_output))) {
    const os::Output abandoned(path, IfExists::append, name);
    fs::remove(path);
  }
  output_.emplace(path, IfExists::refuse, name);
  path_ = path;
}

DraftFile::~DraftFile() {
  std::error_code left_to_the_next_writer;
  if (!path_.empty()) fs::remove(path_, left_to_the_next_writer);
}

StagedFile::StagedFile(std::string path, bool may_replace)
    : path_(std::move(path)), may_replace_(may_replace) {
  if (os::is_stream(path_)) {
    stream_.emplace(path_, IfExists::append);
    return;
  }
  require_free(path_, may_replace);
  const fs::path target = followed(path_);
  draft_.emplace(target.parent_path(), target, path_);
  if (os::is_writable(target)) old_.emplace(path_, IfExists::append);
  copy_permissions(target, draft_->path());
}

void StagedFile::write(std::string_view bytes) {
  (draft_ ? draft_->output() : stream_.value()).write(bytes);
}

void StagedFile::seal() {
  if (!draft_) return;
  // The work may have read the old file, and a run may have begun a CSV there.
  require_free(path_, may_replace_);
  if (!old_ && os::is_writable(path_)) old_.emplace(path_, IfExists::append);
  draft_->output().sync();
}

void StagedFile::commit() {
  if (!draft_) return;
  publish(draft_->path(), path_, may_replace_);
  draft_->note_renamed();
}

void write_whole(const std::string& path, std::string_view bytes, bool may_replace) {
  StagedFile file(path, may_replace);
  file.write(bytes);
  file.seal();
  file.commit();
}

void require_free(const std::string& path, bool may_replace) {
  if (os::is_stream(path) || !fs::exists(path)) return;
  // A folder that was read as a whole stands for every file in it.
  for (fs::path part = fs::canonical(path); part.has_relative_path(); part = part.parent_path()) {
    if (InputRecord::has(part))
      throw InputError("{} is one of the inputs; choose another name", path);
  }
  if (fs::is_directory(path)) throw InputError("cannot write {}: it is a folder", path);
  if (!may_replace) throw exists_error(path);
}

std::string followed(const std::string& path) {
  // A link may name a file that is yet to be made, which `canonical` would refuse.
  constexpr int most_links = 40;
  fs::path target = path;
  for (int links = 0; links < most_links && fs::is_symlink(target); ++links)
    target = target.parent_path() / fs::read_symlink(target);
  return target;
}

void publish(const std::string& draft, const std::string& path, bool may_replace) {
  try {
    if (may_replace) {
      copy_permissions(path, draft);
      fs::rename(draft, followed(path));
    } else if (!os::rename_unless_taken(draft, followed(path))) {
      throw exists_error(path);
    }
  } catch (const fs::filesystem_error& error) {
    throw WorkError("cannot write {}: {}", path, error.code().message());
  }
}

}  // namespace mazemark
