#include "mazemark/system/temporary_folder.hpp"

#include <cstdlib>

#include "mazemark/errors.hpp"

namespace mazemark::os {

TemporaryFolder::TemporaryFolder() {
  std::string name = absolute(std::filesystem::temp_directory_path()) / "mazemark-XXXXXX";
  if (::mkdtemp(name.data()) == nullptr) throw WorkError("cannot make the folder {}", name);
  path = name;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  remove_all(path, ignored);
}

}  // namespace mazemark::os
