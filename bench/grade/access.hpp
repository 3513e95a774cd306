// What a confined program may read: its own files and its language's, but no copy of mazemark.
#pragma once

#include <map>

#include "mazemark/system/sandbox.hpp"

namespace mazemark {

struct Access {
  os::Sandbox::Paths readable{};
  os::Sandbox::Paths hidden{};
  /// These come before the system's folders on its PATH.
  std::vector<std::string> program_folders{};
  std::vector<std::string> python_folders{};

  void add(const Access& other);
  [[nodiscard]] std::map<std::string, std::string> environment(
      const std::filesystem::path& home) const;
};

/// The compilers and interpreters of one grading, each of which is looked into once.
class Toolchains {
 public:
  /// Whether the path is in the `bin` of some installed software, and so is no student's file.
  static bool is_installed(const std::filesystem::path& program);

  /// Every program needs the system's libraries and tools.
  [[nodiscard]] static Access system_access();

  /// Gives the path by which to run an installed program, and adds what it needs to `access`.
  /// Throws InputError if there is no such program.
  std::string use(const std::string& name, Access& access);

 private:
  std::map<std::string, std::pair<std::string, Access>> known_;
};

}  // namespace mazemark
