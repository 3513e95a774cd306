// Confines a program with what Linux 5.13 offers to any user. Landlock limits its files, and a
// seccomp filter the calls that reach past them. Neither needs a namespace.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "mazemark/system/descriptor.hpp"

namespace mazemark::os {

class Sandbox {
 public:
  using Paths = std::vector<std::filesystem::path>;

  /// Its programs may have this many processes and threads, and this many bytes of files.
  static constexpr std::uint64_t most_tasks = 256;
  static constexpr std::uint64_t most_bytes = 1U << 28U;

  /// Its programs may write in `home()`, which it makes in the empty `folder`. They may read what
  /// is `readable`, but for whatever is `hidden` below that. Throws InputError if this system
  /// cannot confine them.
  Sandbox(const std::filesystem::path& folder, const Paths& readable, const Paths& hidden,
          const std::map<std::string, std::string>& environment);

  [[nodiscard]] static std::filesystem::path home_in(const std::filesystem::path& folder) {
    return folder / "home";
  }
  /// Each is NAME=VALUE.
  [[nodiscard]] const std::vector<std::string>& environment() const { return environment_; }

  /// Confines this process for good, and is safe after a fork. Gives the descriptor on which its
  /// requests come, or -1.
  [[nodiscard]] int enter() const;
  /// Answers the next request of a confined process in this group. Returns whether it has started
  /// a process or a thread.
  [[nodiscard]] bool answer(const Descriptor& requests, int group) const;

  /// The size of the files that its programs have.
  [[nodiscard]] std::uint64_t bytes_used() const;

 private:
  std::filesystem::path home_;
  /// This stands in for /dev/shm, and no program can reach it by itself.
  std::filesystem::path shared_memory_;
  std::vector<std::string> environment_;
  Descriptor rules_;
};

}  // namespace mazemark::os
