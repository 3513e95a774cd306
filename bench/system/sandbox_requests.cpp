// The calls that the filter passes on. One that is let through still meets Landlock, so a program
// gains nothing by changing its arguments meanwhile.
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>

#include <array>
#include <bit>
#include <climits>
#include <optional>

#include "linux_abi.hpp"
#include "mazemark/errors.hpp"
#include "mazemark/system/sandbox.hpp"

namespace mazemark::os {
namespace {

namespace fs = std::filesystem;

/// This is a call's result or its negated errno, or nothing to let the call through.
using Reply = std::optional<long>;

long result_of(long status) { return status < 0 ? -errno : status; }

/// The older calls take no folder, and are answered as their newer twins are.
seccomp_data with_folders(seccomp_data call) {
#ifdef __x86_64__
  const auto here = static_cast<__u64>(AT_FDCWD);
  const __u64 first = call.args[0];
  const __u64 second = call.args[1];
  if (call.nr == SYS_chmod) return {SYS_fchmodat, 0, 0, {here, first, second}};
  if (call.nr == SYS_link) return {SYS_linkat, 0, 0, {here, first, here, second}};
  if (call.nr == SYS_unlink) return {SYS_unlinkat, 0, 0, {here, first}};
#endif
  return call;
}

class Request {
 public:
  Request(const Descriptor& requests, const abi::Notice& notice)
      : requests_(requests), notice_(notice), call_(with_folders(notice.call)) {}

  [[nodiscard]] int call() const { return call_.nr; }
  [[nodiscard]] int number(int argument) const { return static_cast<int>(call_.args[argument]); }

  /// Landlock does not govern modes, so only a file in the program's home may get another.
  [[nodiscard]] Reply change_mode(const fs::path& home) const {
    const bool has_name = call() == SYS_fchmodat;
    fs::path path = number(0) == AT_FDCWD
                        ? fmt::format("/proc/{}/cwd", notice_.process)
                        : fmt::format("/proc/{}/fd/{}", notice_.process, number(0));
    if (has_name) path /= text(1);
    const Descriptor file(::open(path.c_str(), O_PATH | O_CLOEXEC));
    if (file.number < 0) return -errno;
    const std::string opened = fmt::format("/proc/self/fd/{}", file.number);
    std::error_code too_long;
    if (!fs::read_symlink(opened, too_long).native().starts_with(home.native() + '/'))
      return -EPERM;
    return result_of(::chmod(opened.c_str(), number(has_name ? 2 : 1) & ACCESSPERMS));
  }

  /// `tmpfile` and semaphores use /tmp and /dev/shm by name. They get the sandbox's own folder.
  [[nodiscard]] Reply use_shared_memory(const fs::path& folder) const {
    const auto stand_in = [&](int argument) {
      const fs::path path = text(argument);
      const bool is_shared = path.parent_path() == "/dev/shm" && path.filename() != "..";
      return is_shared ? folder / path.filename() : fs::path();
    };
    const bool is_nameless = call() == SYS_openat && (number(2) & O_TMPFILE) == O_TMPFILE;
    const fs::path path = is_nameless ? folder : stand_in(1);
    if (path.empty()) return std::nullopt;
    if (call() == SYS_unlinkat) return result_of(::unlink(path.c_str()));
    if (call() == SYS_linkat) return result_of(::link(path.c_str(), stand_in(3).c_str()));
    const Descriptor file(::open(path.c_str(), number(2) | O_CLOEXEC, S_IRUSR | S_IWUSR));
    if (file.number < 0) return -errno;
    abi::NewDescriptor gift{notice_.id, 0, static_cast<__u32>(file.number), 0,
                            static_cast<__u32>(number(2) & O_CLOEXEC)};
    return result_of(::ioctl(requests_.number, abi::add_descriptor, &gift));
  }

 private:
  /// Reads a string of the program's. One that cannot be read is empty.
  [[nodiscard]] std::string text(int argument) const {
    std::array<char, PATH_MAX> bytes{};
    const iovec into{bytes.data(), bytes.size() - 1};
    const iovec from{std::bit_cast<void*>(call_.args[argument]), into.iov_len};
    ::process_vm_readv(static_cast<pid_t>(notice_.process), &into, 1, &from, 1, 0);
    return bytes.data();
  }

  const Descriptor& requests_;
  const abi::Notice& notice_;
  seccomp_data call_;
};

Reply signal_within(int group, int target) {
  const bool is_own = target == 0 || target == -group || (target > 0 && ::getpgid(target) == group);
  return is_own ? Reply() : -EPERM;
}

}  // namespace

bool Sandbox::answer(const Descriptor& requests, int group) const {
  abi::Notice notice{};
  if (::ioctl(requests.number, abi::receive_notice, &notice) != 0) return false;
  const Request request(requests, notice);
  Reply reply;
  bool starts_task = false;
  switch (request.call()) {
    case SYS_kill:
    case SYS_tgkill:
    case SYS_tkill:
      reply = signal_within(group, request.number(0));
      break;
    case SYS_fchmod:
    case SYS_fchmodat:
      reply = request.change_mode(home_);
      break;
    case SYS_openat:
    case SYS_linkat:
    case SYS_unlinkat:
      reply = request.use_shared_memory(shared_memory_);
      break;
    default:
      starts_task = true;
  }
  const long value = reply.value_or(0);
  abi::Response response{notice.id, std::max(value, 0L), static_cast<int>(std::min(value, 0L)),
                         reply ? 0U : abi::let_through};
  ::ioctl(requests.number, abi::send_response, &response);
  return starts_task;
}

}  // namespace mazemark::os
