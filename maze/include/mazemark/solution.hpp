#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "mazemark/cell.hpp"

namespace mazemark {

enum class Status : std::uint8_t { found, no_path, gave_up, invalid, timeout, crashed };

std::string_view to_string(Status status);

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
  /// Why, for `timeout` and `crashed`.
  std::string reason{};
};

}  // namespace mazemark
