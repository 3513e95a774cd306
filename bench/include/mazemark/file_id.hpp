#pragma once

#include <string>
#include <string_view>

#include "mazemark/formats.hpp"

namespace mazemark {

/// All that it takes to read one maze of a file again.
struct FileId {
  std::string path;
  /// 0 where the file is one maze.
  std::size_t line = 0;
  ReadOptions options{};
};

/// So that neither a shell nor a CSV needs it quoted.
std::string percent_encoded(std::string_view path);

bool is_file_id(std::string_view id);

/// "file:PATH:line=N:start=ROWxCOL:goal=ROWxCOL:wall=D", less what does not apply.
std::string to_string(const FileId& id);
FileId parse_file_id(std::string_view id);

}  // namespace mazemark
