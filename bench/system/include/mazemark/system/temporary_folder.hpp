#pragma once

#include <filesystem>

namespace mazemark::os {

/// A private folder that goes, with all that it holds, when this object does.
struct TemporaryFolder {
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  std::filesystem::path path;
};

/// Removes what it can of a file or a folder, even of one that a program has made read-only.
void remove_tree(const std::filesystem::path& path);

}  // namespace mazemark::os
