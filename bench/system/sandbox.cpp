#include "mazemark/system/sandbox.hpp"

#include <fcntl.h>
#include <linux/capability.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "call_filter.hpp"
#include "linux_abi.hpp"
#include "mazemark/errors.hpp"

namespace mazemark::os {
namespace {

namespace fs = std::filesystem;

using abi::may_list;
constexpr std::uint64_t may_read = abi::may_read_file | abi::may_execute;
constexpr std::uint64_t may_write = abi::may_write_file;

/// A link grants nothing, as its target may be hidden.
void allow(const Descriptor& rules, const char* path, std::uint64_t rights) {
  const Descriptor file(::open(path, O_PATH | O_NOFOLLOW | O_CLOEXEC));
  struct stat status {};
  if (::fstat(file.number, &status) != 0 || S_ISLNK(status.st_mode)) return;
  const abi::PathRule rule{S_ISDIR(status.st_mode) ? rights : rights & (may_read | may_write),
                           file.number};
  ::syscall(abi::landlock_add_rule, rules.number, abi::rule_for_path, &rule, 0);
}

/// Landlock cannot take a right back, so a folder with something to hide is granted entry by entry.
void allow_reading(const Descriptor& rules, const fs::path& path, Sandbox::Paths hidden) {
  std::erase_if(hidden, [&](const fs::path& each) {
    return !each.native().starts_with(path.native() + '/');
  });
  if (hidden.empty()) return allow(rules, path.c_str(), may_list | may_read);
  allow(rules, path.c_str(), may_list);
  std::error_code unreadable;
  for (const fs::path& entry : fs::directory_iterator(path, unreadable)) {
    if (std::ranges::count(hidden, entry) == 0) allow_reading(rules, entry, hidden);
  }
}

Sandbox::Paths real_paths(Sandbox::Paths paths) {
  std::error_code missing;
  for (fs::path& path : paths) path = fs::canonical(path, missing);
  std::erase(paths, fs::path());
  std::ranges::sort(paths);
  paths.erase(std::unique(paths.begin(), paths.end()), paths.end());
  return paths;
}

}  // namespace

Sandbox::Sandbox(const fs::path& folder, const Paths& readable, const Paths& hidden,
                 const std::map<std::string, std::string>& environment)
    : home_(fs::canonical(folder) / home_in("")), shared_memory_(home_.parent_path() / "shm") {
  const long version = ::syscall(abi::landlock_create_ruleset, nullptr, 0, abi::ask_for_version);
  const std::uint64_t rights = abi::first_version_rights | (version > 1 ? abi::may_move : 0);
  rules_ = Descriptor(::syscall(abi::landlock_create_ruleset, &rights, sizeof rights, 0));
  if (rules_.number < 0) throw InputError("Landlock is not available: {}", std::strerror(errno));

  fs::create_directory(home_);
  fs::create_directory(shared_memory_);
  allow(rules_, home_.c_str(), rights & ~abi::may_make_devices);
  for (const char* device : {"/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"})
    allow(rules_, device, may_read | may_write);
  const Paths real_hidden = real_paths(hidden);
  // Runtimes size their heaps and threads by these.
  Paths all{"/proc/cpuinfo", "/proc/meminfo", "/proc/stat", "/sys/devices/system/cpu"};
  all.insert(all.end(), readable.begin(), readable.end());
  for (const fs::path& path : real_paths(all)) allow_reading(rules_, path, real_hidden);

  for (const auto& [name, value] : environment) environment_.push_back(name + '=' + value);
  for (const char* name : {"HOME=", "TMPDIR="}) environment_.push_back(name + home_.native());
  call_filter();  // It is made here, as nothing may be allocated after a fork.
}

int Sandbox::enter() const {
  allow(rules_, "/proc/self/.", may_list | may_read);
  const rlimit no_core{};
  const rlimit file_size{most_bytes, most_bytes};
  // Root gives up its powers too.
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  const std::array<__user_cap_data_struct, 2> no_capabilities{};
  const sock_fprog filter{static_cast<unsigned short>(call_filter().size()),
                          const_cast<sock_filter*>(call_filter().data())};
  ::setrlimit(RLIMIT_FSIZE, &file_size);  // This fails only if the limit is lower already.
  if (::setrlimit(RLIMIT_CORE, &no_core) != 0 ||
      ::syscall(abi::close_range, 3, ~0U, abi::close_on_exec) != 0 ||
      ::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 ||
      ::syscall(SYS_capset, &header, no_capabilities.data()) != 0 ||
      ::syscall(abi::landlock_restrict_self, rules_.number, 0) != 0) {
    return -1;
  }
  return static_cast<int>(::syscall(SYS_seccomp, abi::set_filter, abi::with_listener, &filter));
}

std::uint64_t Sandbox::bytes_used() const {
  constexpr std::uint64_t block = 4096;
  std::uint64_t bytes = 0;
  std::error_code gone;
  for (fs::recursive_directory_iterator entry(home_.parent_path(),
                                              fs::directory_options::skip_permission_denied, gone);
       !gone && entry != fs::end(entry) && bytes <= most_bytes; entry.increment(gone)) {
    struct stat status {};
    ::lstat(entry->path().c_str(), &status);
    bytes += std::max<std::uint64_t>(block, status.st_size);
  }
  return bytes;
}

}  // namespace mazemark::os
