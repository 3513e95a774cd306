// A program's way of printing a path. It is settled once for all its mazes, so that a wrong answer
// cannot pass by being read in a way of its own.
#pragma once

#include "mazemark/assignment.hpp"
#include "mazemark/written_steps.hpp"

namespace mazemark {

/// Which of the steps in an output are the path, and which are chatter.
struct Pick {
  enum class By : std::uint8_t { all, start_of_line, words_before };

  By by = By::all;
  /// These are its words, in lower case. A drawing has here the symbols of its path.
  std::string label{};

  friend auto operator<=>(const Pick&, const Pick&) = default;
};

struct Convention {
  /// A drawing has no form of steps.
  std::optional<StepForm> form = StepForm::bracketed_cell;
  Pick pick{};
  int base = 0;
  bool is_column_first = false;
  bool is_backwards = false;
  bool omits_start = false;
  bool has_waypoints = false;
};

std::string to_string(const Convention& way);

/// An empty path says that there is none.
Path path_in(std::string_view output, const Instance& maze, const Convention& way);

struct Printout {
  const Instance* maze;
  std::string_view output;
};

/// A longer output would take long to read in every way, so it has no say in the convention.
inline constexpr std::size_t longest_printout = 1U << 16U;

/// Gives the convention under which most outputs are legal paths, and the plainest among equals.
Convention settle_convention(std::span<const Printout> printouts, const Convention& plainest);

}  // namespace mazemark
