// A file that names mazes by their ids: one on each line, or in the column `maze` of a table.
#pragma once

#include "mazemark/source.hpp"

namespace mazemark {

struct ListedId {
  std::size_t line = 0;
  Origin origin;
  /// A table may have these too.
  std::optional<Rules> moves{};
  Filter filter{};
  std::string checksum{};
};

bool is_id_list(std::string_view bytes);

/// Gives each maze once, however many rows it has. Throws InputError with the line.
std::vector<ListedId> read_id_list(std::string_view bytes);

}  // namespace mazemark
