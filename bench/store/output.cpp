#include "mazemark/output.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#include <cstring>
#include <filesystem>
#include <fstream>
#include <random>

#include "mazemark/errors.hpp"

namespace mazemark {
namespace {

namespace fs = std::filesystem;

InputError exists_error(const std::string& path) {
  return InputError("{} exists", path).advising("choose another name, or give {}", {{"force"}});
}

int open_for_writing(const std::string& path, bool may_exist) {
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
  if (errno == EEXIST) throw exists_error(path);
  const std::string cause = fmt::format("cannot write {}: {}", path, std::strerror(errno));
  if (errno == ENOSPC || errno == EDQUOT) throw WorkError("{}", cause);
  throw InputError("{}", cause);
}

}  // namespace

Output::Output(const std::string& path, IfExists if_exists)
    : name_(path), is_owned_(true), is_file_(!is_stream(path)) {
  const bool is_new = if_exists == IfExists::refuse || ::access(path.c_str(), F_OK) != 0;
  descriptor_ = open_for_writing(path, !is_file_ || if_exists == IfExists::append);
  if (is_file_) lock(is_new);
}

void Output::lock(bool is_new) {
  struct stat ours {};
  struct stat named {};
  const int failure = ::flock(descriptor_, LOCK_EX | LOCK_NB) == 0 ? 0 : errno;
  // Another writer may have put a new file under the name just before it let go of this one.
  const bool has_name = ::fstat(descriptor_, &ours) == 0 && ::stat(name_.c_str(), &named) == 0 &&
                        ours.st_ino == named.st_ino;
  size_ = ours.st_size;
  if (failure == 0 && has_name) return;
  ::close(descriptor_);
  if (failure == 0 || failure == EWOULDBLOCK)
    throw InputError("another process is writing {}", name_);
  if (is_new) ::unlink(name_.c_str());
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

void require_free(const std::string& path, const std::vector<std::string>& inputs,
                  bool may_replace) {
  if (is_stream(path) || !fs::exists(path)) return;
  for (const std::string& input : inputs) {
    std::error_code not_comparable;
    if (fs::equivalent(path, input == "-" ? "/dev/stdin" : input, not_comparable))
      throw InputError("{} is one of the inputs; choose another name", path);
  }
  if (fs::is_directory(path)) throw InputError("cannot write {}: it is a folder", path);
  if (!may_replace) throw exists_error(path);
}

std::string followed(const std::string& path) {
  return fs::is_symlink(path) ? fs::weakly_canonical(path).string() : path;
}

void replace_file(const std::string& from, const std::string& to) {
  std::error_code some_file_systems_have_none;
  if (fs::exists(to))
    fs::permissions(from, fs::status(to).permissions(), some_file_systems_have_none);
  if (std::rename(from.c_str(), followed(to).c_str()) != 0)
    throw WorkError("cannot write {}: {}", to, std::strerror(errno));
}

std::string fingerprint_of(const std::string& path) {
  if (!fs::exists(path)) return "";
  const auto size = static_cast<std::streamoff>(fs::file_size(path));
  const std::streamoff sample = std::min<std::streamoff>(size, 1U << 16U);
  std::string ends(2 * sample, '\0');
  std::ifstream(path, std::ios::binary)
      .read(ends.data(), sample)
      .seekg(size - sample)
      .read(ends.data() + sample, sample);
  return fmt::format("{}:{:016x}", size, XXH3_64bits(ends.data(), ends.size()));
}

void write_whole(const std::string& path, std::string_view bytes) {
  if (is_stream(path)) return Output(path, Output::IfExists::append).write(bytes);
  const std::string draft = fs::path(followed(path))
                                .replace_filename(fmt::format(
                                    ".mazemark-{:08x}{}", std::random_device()(), partial_suffix));
  try {
    Output file(draft, Output::IfExists::refuse);
    file.write(bytes);
    file.sync();
    replace_file(draft, path);
  } catch (const Error& error) {
    ::unlink(draft.c_str());
    // The user has never heard of the draft, so the message names the file itself.
    std::string cause = error.what();
    if (const std::size_t at = cause.find(draft); at != std::string::npos)
      cause.replace(at, draft.size(), path);
    if (dynamic_cast<const InputError*>(&error) != nullptr) throw InputError("{}", cause);
    throw WorkError("{}", cause);
  }
}

}  // namespace mazemark
