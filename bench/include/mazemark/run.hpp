#pragma once

#include <optional>
#include <string>

#include "mazemark/pipeline.hpp"
#include "mazemark/referee.hpp"

namespace mazemark {

struct RunRequest {
  Lineup lineup;
  Parallelism parallelism{};
  /// Standard output when empty.
  std::optional<std::string> out{};
  bool force = false;
  /// What replay commands start with.
  std::string program = "mazemark";
};

struct RunTally {
  std::uint64_t rows = 0;
  /// `invalid` or `crashed`.
  std::uint64_t failed_rows = 0;
  /// Mazes whose file states a cost, and how many of those it states wrongly.
  std::uint64_t published = 0;
  std::uint64_t published_otherwise = 0;

  void operator+=(const RunTally& other);
};

/// Every solver on every maze, a checked CSV row each.
RunTally run(Mazes& mazes, const RunRequest& request, const Listener& listener);

}  // namespace mazemark
