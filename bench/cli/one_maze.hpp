// The one maze that `solve` or `draw` is given: by a file, an id or a generator.
#pragma once

#include "command.hpp"
#include "mazemark/source.hpp"

namespace mazemark::cli {

struct OneMaze {
  Maze maze;
  /// This tells the user what was read, and the notes how.
  std::string description;
  std::vector<std::string> files{};
  std::vector<std::string> notes{};
};

OptionGroup one_maze_options();
/// `require_size` can refuse a generated maze before it is made.
OneMaze one_maze_from(const Options& options, const Catalogues& catalogues,
                      void (*require_size)(Size) = nullptr);

}  // namespace mazemark::cli
