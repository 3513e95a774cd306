#pragma once

#include "command.hpp"
#include "mazemark/instance.hpp"

namespace mazemark::cli {

/// Prints each path that enters no cell twice, up to the limit, and then their count.
ExitStatus list_all_paths(const Instance& maze, std::uint64_t limit, bool wants_json);

}  // namespace mazemark::cli
