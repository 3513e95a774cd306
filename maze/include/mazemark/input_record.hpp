// The one record of what a command reads. The writers consult it, and replace nothing that is in
// it.
#pragma once

#include <set>
#include <string>

namespace mazemark {

/// A command holds one while it runs. It gets what any thread reads meanwhile, and answers the
/// writers on the thread that made it.
class InputRecord {
 public:
  InputRecord();
  InputRecord(const InputRecord&) = delete;
  InputRecord& operator=(const InputRecord&) = delete;
  ~InputRecord();

  /// `read_file` calls this. Any other reader of a file or a whole folder must do so itself.
  static void add(const std::string& path);
  /// Whether the command has read this file or folder, under any of its names.
  static bool has(const std::string& path);

  /// A writer that looks at the old result holds one of these, as that result is no input.
  struct Pause {
    Pause();
    Pause(const Pause&) = delete;
    Pause& operator=(const Pause&) = delete;
    ~Pause();
  };

 private:
  /// Each has the last part of its path first, so that a search compares few files.
  std::set<std::pair<std::string, std::string>> inputs_;
  const InputRecord* outer_;
};

}  // namespace mazemark
