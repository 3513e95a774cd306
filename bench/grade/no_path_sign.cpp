#include "no_path_sign.hpp"

#include <algorithm>

#include "mazemark/text.hpp"
#include "printed_numbers.hpp"

namespace mazemark {
namespace {

/// C++ ends by a signal when nothing catches an exception. GCC's library and LLVM's then say so.
bool has_thrown(const Finish& run) {
  return run.errors.find("terminate called after throwing") != std::string::npos ||
         run.errors.find("uncaught exception") != std::string::npos;
}

/// The last line tells one error from another. Its numbers may be those of the maze.
std::string error_of(const Finish& run) {
  const std::string_view errors = trim(run.errors);
  std::string line(errors.substr(errors.rfind('\n') + 1));
  std::erase_if(line, [](char c) { return c >= '0' && c <= '9'; });
  return fmt::format("status {}: {}", run.exit_status.value_or(0), line);
}

}  // namespace

std::string no_path_sign(const Finish& run, const Instance& maze, const Assignment& assignment) {
  if (assignment.input == Assignment::Input::json) return "";
  if (run.failure) return run.exit_status || has_thrown(run) ? error_of(run) : "";
  const std::vector<double> numbers = whole_numbers_in(run.output);
  if (numbers.empty()) return "";
  const double length =
      assignment.answer == Assignment::Answer::length ? numbers.back() : std::ranges::max(numbers);
  const std::uint64_t most_cost = maze.grid->size().cells() * (assignment.has_terrain() ? 9 : 1);
  return length > static_cast<double>(most_cost) ? fmt::format("length {}", length) : "";
}

}  // namespace mazemark
