#include "mazemark/output.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cstring>
#include <filesystem>

#include "mazemark/errors.hpp"
#include "mazemark/interrupt.hpp"

namespace mazemark {
namespace {

namespace fs = std::filesystem;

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
  if (errno == EEXIST) throw InputError("{} exists; choose another name, or give --force", path);
  const std::string cause = fmt::format("cannot write {}: {}", path, std::strerror(errno));
  if (errno == ENOSPC || errno == EDQUOT) throw WorkError("{}", cause);
  throw InputError("{}", cause);
}

}  // namespace

Output::Output(const std::string& path, IfExists if_exists) : name_(path), is_owned_(true) {
  std::error_code reported_by_open;
  is_file_ = !fs::is_other(path, reported_by_open) && path != "/dev/stdout";
  descriptor_ = open_for_writing(path, !is_file_ || if_exists != IfExists::refuse);
  if (!is_file_) return;
  if (::flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    ::close(descriptor_);
    throw InputError("another process is writing {}", path);
  }
  size_ = ::lseek(descriptor_, 0, SEEK_END);
  if (if_exists == IfExists::replace) truncate(0);
}

Output::~Output() {
  if (is_owned_) ::close(descriptor_);
}

void Output::write(std::string_view bytes) {
  const auto uninterrupted = defer_interrupt();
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

void Output::sync() {
  if (is_file_ && ::fsync(descriptor_) != 0) fail();
}

void Output::fail() const {
  if (errno == EPIPE) throw ReaderGone{};
  throw WorkError("cannot write {}: {}", name_, std::strerror(errno));
}

void require_not_an_input(const std::string& path, const std::vector<std::string>& inputs) {
  if (!fs::exists(path)) return;
  for (const std::string& input : inputs) {
    std::error_code not_comparable;
    if (fs::equivalent(path, input, not_comparable)) {
      throw InputError("{} is one of the inputs; choose another name", path);
    }
  }
}

void rename_file(const std::string& from, const std::string& to) {
  if (std::rename(from.c_str(), to.c_str()) != 0) {
    throw WorkError("cannot write {}: {}", to, std::strerror(errno));
  }
}

}  // namespace mazemark
