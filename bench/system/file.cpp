#include "mazemark/system/file.hpp"

#include <fcntl.h>
#include <glob.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstring>
#include <vector>

#include "mazemark/errors.hpp"

namespace mazemark::os {
namespace {

namespace fs = std::filesystem;

InputError has_writer(const std::string& name) {
  return InputError("another process is writing {}", name);
}

int open_for_writing(const std::string& path, bool may_exist, const std::string& name) {
  const auto try_open = [&] {
    return ::open(path.c_str(),
                  O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC | (may_exist ? 0 : O_EXCL), 0666);
  };
  int descriptor = try_open();
  if (descriptor < 0 && errno == ENOENT) {
    std::error_code reported_by_open;
    fs::create_directories(fs::path(path).parent_path(), reported_by_open);
    descriptor = try_open();
  }
  if (descriptor >= 0) return descriptor;
  // Writers look for a file first, so one that is there now has just been made.
  if (errno == EEXIST) throw has_writer(name);
  const std::string cause = fmt::format("cannot write {}: {}", name, std::strerror(errno));
  if (errno == ENOSPC || errno == EDQUOT) throw WorkError("{}", cause);
  throw InputError("{}", cause);
}

[[noreturn]] void fail_on(const fs::path& path, int cause = errno) {
  throw fs::filesystem_error("", path, {cause, std::generic_category()});
}

/// Returns false if the file system does not know the flag.
bool rename_with(unsigned flag, const fs::path& from, const fs::path& to) {
  if (::renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), flag) == 0) return true;
  if (errno != EINVAL && errno != EEXIST) fail_on(to);
  return false;
}

void sync_with(int (*sync)(int), const fs::path& path) {
  const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
  const int failure = descriptor >= 0 && sync(descriptor) == 0 ? 0 : errno;
  ::close(descriptor);
  if (failure != 0) fail_on(path, failure);
}

}  // namespace

Output::Output(const std::string& path, IfExists if_exists, const std::string& name)
    : name_(name.empty() ? path : name), is_owned_(true), is_file_(!is_stream(path)) {
  const bool is_new = if_exists == IfExists::refuse || ::access(path.c_str(), F_OK) != 0;
  descriptor_ = open_for_writing(path, !is_file_ || if_exists == IfExists::append, name_);
  if (is_file_) lock(path, is_new);
}

void Output::lock(const std::string& path, bool is_new) {
  struct stat ours {};
  struct stat named {};
  const int failure = ::flock(descriptor_, LOCK_EX | LOCK_NB) == 0 ? 0 : errno;
  // Another writer may have put a new file under the name just before it let go of this one.
  const bool has_name = ::fstat(descriptor_, &ours) == 0 && ::stat(path.c_str(), &named) == 0 &&
                        ours.st_ino == named.st_ino;
  size_ = ours.st_size;
  if (failure == 0 && has_name) return;
  ::close(descriptor_);
  if (failure == 0 || failure == EWOULDBLOCK) throw has_writer(name_);
  if (is_new) ::unlink(path.c_str());
  throw WorkError("cannot lock {}: {}; write to a file system that has locks", name_,
                  std::strerror(failure));
}

Output::~Output() {
  if (is_owned_) ::close(descriptor_);
}

void Output::write(std::string_view bytes) {
  for (std::string_view rest = bytes; !rest.empty();) {
    const ssize_t written = ::write(descriptor_, rest.data(), rest.size());
    if (written >= 0) {
      rest.remove_prefix(written);
    } else if (errno != EINTR) {
      const int cause = errno;
      if (is_file_) truncate(size_);
      errno = cause;
      fail();
    }
  }
  size_ += bytes.size();
}

void Output::truncate(std::uint64_t size) {
  if (::ftruncate(descriptor_, static_cast<off_t>(size)) != 0) fail();
  size_ = size;
}

void Output::flush() {
  const int copy = ::fcntl(descriptor_, F_DUPFD_CLOEXEC, 0);
  if (copy < 0 || ::close(copy) != 0) fail();
}

void Output::sync() {
  if (is_file_ && ::fsync(descriptor_) != 0) fail();
  flush();
}

void Output::fail() const {
  if (errno == EPIPE) throw ReaderGone{};
  throw WorkError("cannot write {}: {}", name_, std::strerror(errno));
}

bool is_stream(const std::string& path) {
  std::error_code reported_by_open;
  return fs::is_other(path, reported_by_open) || path == "/dev/stdout" ||
         path.starts_with("/dev/fd/");
}

bool is_writable(const fs::path& path) { return ::access(path.c_str(), W_OK) == 0; }

bool can_be_renamed(const fs::path& folder) {
  struct statx facts {};
  const bool is_mounted = ::statx(AT_FDCWD, folder.c_str(), 0, 0, &facts) == 0 &&
                          (facts.stx_attributes & STATX_ATTR_MOUNT_ROOT) != 0;
  return !is_mounted && is_writable(folder.parent_path());
}

bool rename_unless_taken(const fs::path& from, const fs::path& to) {
  if (rename_with(RENAME_NOREPLACE, from, to)) return true;
  if (fs::exists(fs::symlink_status(to))) return false;
  fs::rename(from, to);
  return true;
}

bool exchange(const fs::path& one, const fs::path& other) {
  return rename_with(RENAME_EXCHANGE, one, other);
}

void sync_folder(const fs::path& folder) {
  // One call covers a million small files, but it waits for every other program's files too.
  constexpr std::size_t most_synced_singly = 64;
  std::vector<fs::path> files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file()) files.push_back(entry);
    if (files.size() > most_synced_singly) return sync_with(::syncfs, folder);
  }
  for (const fs::path& file : files) sync_with(::fsync, file);
}

std::vector<std::filesystem::path> matches(const std::filesystem::path& folder,
                                           const std::string& pattern) {
  std::string literal;
  for (const char c : folder.native())
    literal += c == '/' ? std::string("/") : std::string{'\\', c};
  glob_t found{};
  ::glob((std::filesystem::path(literal) / pattern).c_str(), GLOB_NOSORT, nullptr, &found);
  std::vector<std::filesystem::path> paths(found.gl_pathv, found.gl_pathv + found.gl_pathc);
  ::globfree(&found);
  return paths;
}

}  // namespace mazemark::os
