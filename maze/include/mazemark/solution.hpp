#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "mazemark/cell.hpp"

namespace mazemark {

enum class Status : std::uint8_t { found, no_path, gave_up, invalid, timeout, crashed };

/// Why a row is `invalid`, `timeout` or `crashed`.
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
};

/// Each is spelt as in the source.
std::string_view to_string(Status status);
/// `none` is the empty string.
std::string_view to_string(Fault fault);

/// Whether a row with this status fails the run.
constexpr bool is_failure(Status status) {
  return status == Status::invalid || status == Status::crashed;
}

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
