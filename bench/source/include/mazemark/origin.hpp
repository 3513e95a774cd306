// Where a maze came from. Its spelling is the maze's id, which rebuilds it.
#pragma once

#include <string>
#include <string_view>
#include <variant>

#include "mazemark/formats.hpp"
#include "mazemark/recipe.hpp"

namespace mazemark {

/// All that it takes to read one maze of a file again.
struct FileId {
  std::string path;
  /// For one query of a file that has many, the options name its line.
  ReadOptions options{};
};

using Origin = std::variant<MazeId, FileId>;

/// "file:PATH:line=N:start=ROWxCOL:goal=ROWxCOL:wall=CHARS:marks=SG", less what does not apply.
std::string to_string(const FileId& id);
std::string to_string(const Origin& origin);
/// Throws InputError.
Origin parse_origin(std::string_view id);

/// Spells text so that neither a shell nor a CSV needs it quoted.
std::string percent_encoded(std::string_view text);
std::string percent_decoded(std::string_view text);

}  // namespace mazemark
