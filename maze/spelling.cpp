// How the basic types are written in results and messages.
#include <fmt/format.h>

#include "mazemark/cost.hpp"
#include "mazemark/grid.hpp"
#include "mazemark/solution.hpp"

namespace mazemark {

std::string to_string(Cell cell) { return fmt::format("({},{})", cell.row, cell.col); }

std::string to_string(Size size) { return fmt::format("{}x{}", size.width, size.height); }

std::string to_string(Cost cost, Moves moves) {
  return moves == Moves::four ? std::to_string(cost.straight) : fmt::format("{:.8f}", cost.value());
}

std::string_view to_string(Status status) {
  static constexpr std::array<std::string_view, 6> names{"found",   "no_path", "gave_up",
                                                         "invalid", "timeout", "crashed"};
  return names[static_cast<std::size_t>(status)];
}

std::string_view to_string(Fault fault) {
  static constexpr std::array<std::string_view, 17> names{"",
                                                          "empty_path",
                                                          "wrong_start",
                                                          "wrong_goal",
                                                          "wall",
                                                          "outside",
                                                          "not_a_move",
                                                          "cut_corner",
                                                          "false_no_path",
                                                          "not_shortest",
                                                          "beats_reference",
                                                          "no_answer",
                                                          "exited",
                                                          "bad_answer",
                                                          "answer_too_long",
                                                          "exception",
                                                          "over_bound"};
  return names[static_cast<std::size_t>(fault)];
}

}  // namespace mazemark
