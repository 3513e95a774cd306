// The one maze that `solve` or `draw` is given: by a file, an id or a generator.
#pragma once

#include "command.hpp"
#include "mazemark/source.hpp"

namespace mazemark::cli {

struct OneMaze {
  Maze maze;
  /// This tells the user what was read, and the notes how.
  std::string description;
  std::vector<std::string> notes{};
};

OptionGroup one_maze_options();
/// `admit` is called once any file has been read, and before any maze is generated. A command makes
/// its refusals and claims its outputs there.
OneMaze one_maze_from(const Options& options, const Catalogues& catalogues,
                      const std::function<void(Size, Rules, Ground)>& admit);

}  // namespace mazemark::cli
