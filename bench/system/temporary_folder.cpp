#include "mazemark/system/temporary_folder.hpp"

#include <cstdlib>

#include "mazemark/errors.hpp"

namespace mazemark::os {

TemporaryFolder::TemporaryFolder() {
  std::string name = absolute(std::filesystem::temp_directory_path()) / "mazemark-XXXXXX";
  if (::mkdtemp(name.data()) == nullptr) throw WorkError("cannot make the folder {}", name);
  path = name;
}

TemporaryFolder::~TemporaryFolder() { remove_tree(path); }

void remove_tree(const std::filesystem::path& path) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  if (fs::is_directory(fs::symlink_status(path, ignored))) {
    fs::permissions(path, fs::perms::owner_all, ignored);
    for (const auto& entry : fs::directory_iterator(path, ignored)) remove_tree(entry);
  }
  fs::remove_all(path, ignored);
}

}  // namespace mazemark::os
