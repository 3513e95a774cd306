// The libFuzzer target. Whatever the bytes, a reader refuses them or gives a sound maze.
#include <cstdlib>

#include "mazemark/errors.hpp"
#include "mazemark/formats.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  using namespace mazemark;
  MazeFile file;
  try {
    file = parse_mazes({bytes, size}, "input", {});
  } catch (const InputError&) {
    return 0;
  }
  const Instance& maze = file.queries.at(0).instance;
  require_open_endpoints(maze);
  if (maze.start == maze.goal || maze.grid->size().cells() > 10'000) return 0;
  const Instance copy = parse_mazes(write_text(maze), "copy", {}).queries.at(0).instance;
  if (*copy.grid != *maze.grid || copy.start != maze.start || copy.goal != maze.goal) std::abort();
  return 0;
}
