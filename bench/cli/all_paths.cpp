#include "all_paths.hpp"

#include "console.hpp"
#include "interrupt.hpp"
#include "mazemark/all_paths.hpp"

namespace mazemark::cli {

ExitStatus list_all_paths(const Instance& maze, std::uint64_t limit, bool wants_json) {
  std::uint64_t count = 0;
  bool has_more = false;
  const auto print_path = [&](const Path& path) {
    has_more = count == limit;
    if (has_more) return false;
    ++count;
    const Verdict verdict = check_walk(maze, path);
    if (!verdict.cost) throw WorkError("path {} is not legal: {}", count, verdict.reason);
    const std::string length = to_string(*verdict.cost, maze);
    const auto in_json = [](Cell cell) { return fmt::format("[{},{}]", cell.row, cell.col); };
    const auto in_text = [](Cell cell) { return to_string(cell); };
    print(wants_json ? fmt::format("{{\"path_length\":{},\"path\":[{}]}}\n", length,
                                   join(path, ",", in_json))
                     : fmt::format("length {}: {}\n", length, join(path, " ", in_text)));
    return true;
  };
  for_each_path(maze, print_path, interrupt_token());
  if (wants_json) {
    print(fmt::format("{{\"paths\":{},\"complete\":{}}}\n", count, !has_more));
  } else {
    print(fmt::format("{}{} path{}{}\n", has_more ? "more than " : "", count, count == 1 ? "" : "s",
                      has_more ? "; a higher --limit lists more" : ""));
  }
  return count > 0 ? exit_done : exit_no_path;
}

}  // namespace mazemark::cli
