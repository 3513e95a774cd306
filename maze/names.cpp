// How the basic types are written in results and messages.
#include <fmt/core.h>

#include "mazemark/grid.hpp"
#include "mazemark/solution.hpp"

namespace mazemark {
namespace {

struct FaultName {
  std::string_view code;
  std::string_view heading;
};

constexpr std::array<FaultName, fault_count> fault_names{{
    {"", "optimal"},
    {"empty_path", "no_path"},
    {"wrong_start", "wrong_end"},
    {"wrong_goal", "wrong_end"},
    {"wall", "wall"},
    {"outside", "wall"},
    {"not_a_move", "gap"},
    {"cut_corner", "wall"},
    {"false_no_path", "no_path"},
    {"not_shortest", "too_long"},
    {"beats_reference", "beats_reference"},
    {"no_answer", "unreadable"},
    {"exited", "unreadable"},
    {"bad_answer", "unreadable"},
    {"answer_too_long", "unreadable"},
    {"exception", "unreadable"},
    {"over_bound", "too_long"},
    {"gap", "gap"},
    {"stray_cell", "stray_cell"},
}};

}  // namespace

std::string to_string(Cell cell) { return fmt::format("({},{})", cell.row, cell.col); }

std::string to_string(Size size) { return fmt::format("{}x{}", size.width, size.height); }

std::string_view to_string(Status status) {
  static constexpr std::array<std::string_view, status_count> names{
      "found", "no_path", "gave_up", "invalid", "timeout", "crashed"};
  return names[static_cast<std::size_t>(status)];
}

std::string_view to_string(Fault fault) {
  return fault_names[static_cast<std::size_t>(fault)].code;
}

std::string_view heading_of(Fault fault) {
  return fault_names[static_cast<std::size_t>(fault)].heading;
}

}  // namespace mazemark
