#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

#include "mazemark/cell.hpp"

namespace mazemark {

enum class Status : std::uint8_t { found, no_path, gave_up, invalid, timeout, crashed };

/// What is wrong with an answer, be it a solver's, a student's or a model's.
enum class Fault : std::uint8_t {
  none,
  empty_path,
  wrong_start,
  wrong_goal,
  wall,
  outside,
  not_a_move,
  cut_corner,
  false_no_path,
  not_shortest,
  beats_reference,
  no_answer,
  exited,
  bad_answer,
  answer_too_long,
  exception,
  over_bound,
  gap,
  stray_cell,
};

/// Each is spelt as in the source.
std::string_view to_string(Status status);
/// `none` is the empty string.
std::string_view to_string(Fault fault);
/// A score counts like faults together, under this heading.
std::string_view heading_of(Fault fault);

inline constexpr std::size_t status_count = static_cast<std::size_t>(Status::crashed) + 1;
inline constexpr std::size_t fault_count = static_cast<std::size_t>(Fault::stray_cell) + 1;

/// Whether a row with this status fails the run.
constexpr bool is_failure(Status status) {
  return status == Status::invalid || status == Status::crashed;
}

/// A path that is held to this bound may have any cost.
inline constexpr double no_bound = std::numeric_limits<double>::infinity();

/// How hard a search worked. A solver leaves empty what it does not count.
struct Counts {
  std::optional<std::uint64_t> visited{};
  std::optional<std::uint64_t> expanded{};
  std::optional<std::uint64_t> peak_frontier{};
};

/// What a solver claims. Nothing is believed until `check` has seen it.
struct Solution {
  Status status = Status::no_path;
  Path path{};
  Counts counts{};
  /// A `timeout` or a `crashed` solution says why, in a sentence and as a code.
  std::string reason{};
  Fault fault = Fault::none;
  /// A solver that times itself, as a competition entry does, gives that time here.
  std::optional<std::uint64_t> own_time_ns{};
};

}  // namespace mazemark
