// The private folder in which one student's program is built and run.
#pragma once

#include <set>

#include "access.hpp"
#include "mazemark/grade.hpp"
#include "submission.hpp"

namespace mazemark {

class Workspace {
 public:
  /// Takes the work into this new folder, and finds its tools. Throws InputError for a slip of the
  /// teacher's. A slip of the student's becomes its `fault`.
  Workspace(const Submission& submission, const Grading& grading, std::filesystem::path folder,
            Toolchains& toolchains);

  /// Calls `use` with the launch of the built program, unless there is a fault. The sandbox adds
  /// what everyone has to its own access.
  void build_and_use(const std::optional<Access>& shared, const std::stop_token& stop,
                     const std::function<void(const Launch&)>& use);
  /// Throws InputError if one of its tools works only outside the sandbox.
  void require_tool(const std::string& tool, const Access& shared,
                    const std::stop_token& stop) const;
  /// Removes the files that a run has made.
  void tidy() const;
  [[nodiscard]] const std::string& main_file() const { return plan_.main_file; }

  /// These are the files that are this student's alone.
  os::Sandbox::Paths own_files;
  /// These are the programs on the PATH that build or run it.
  Words tools;
  /// This says why there is no program, and the log holds what a compiler printed.
  std::string fault;
  std::string log;

 private:
  std::string use_tool(const std::string& name, Toolchains& toolchains);
  void take_command(const std::string& command, Toolchains& toolchains);
  void take_source(const std::filesystem::path& source, const Grading& grading,
                   const Words& library, Toolchains& toolchains);
  Words shell_command(std::string command, const std::string& file, Toolchains& toolchains);
  /// Lets the program read this, by the same relative path as the teacher does.
  void show(const std::filesystem::path& path);
  [[nodiscard]] os::Sandbox sandbox(Access access) const;
  void build(const os::Sandbox* sandbox, const std::stop_token& stop);

  std::filesystem::path folder_;
  std::filesystem::path home_;
  /// This is the command as it was given, which needs no private folder if it is not confined.
  Words unconfined_;
  BuildPlan plan_;
  Access access_;
  std::set<std::filesystem::path> kept_;
};

}  // namespace mazemark
