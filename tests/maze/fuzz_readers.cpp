// The libFuzzer target. Whatever the bytes, a reader refuses them or gives a sound maze.
#include <cstdlib>

#include "mazemark/errors.hpp"
#include "mazemark/formats.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  using namespace mazemark;
  MazeFile file;
  try {
    constexpr std::array costs{"", "", "numbers", "10=3,S=2,T=1.5,~=5"};
    file = parse_mazes({bytes, size}, "input", {.costs = costs[size % costs.size()]});
  } catch (const InputError&) {
    return 0;
  }
  const Instance& maze = file.queries.at(0).instance;
  require_open_endpoints(maze);
  if (maze.start == maze.goal || maze.grid->size().cells() > 10'000) return 0;
  const std::string text =
      maze.grid->terrain() == nullptr ? write_text(maze) : write_json_line(maze);
  const Instance copy = parse_mazes(text, "copy", {}).queries.at(0).instance;
  if (*copy.grid != *maze.grid || copy.start != maze.start || copy.goal != maze.goal) std::abort();
  return 0;
}
