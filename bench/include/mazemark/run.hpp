#pragma once

#include <optional>
#include <string>

#include "mazemark/manifest.hpp"
#include "mazemark/output.hpp"
#include "mazemark/pipeline.hpp"
#include "mazemark/referee.hpp"
#include "mazemark/shard.hpp"

namespace mazemark {

struct Destination {
  /// Standard output when empty.
  std::optional<std::string> path{};
  /// To keep a file is to resume it.
  Output::IfExists if_exists = Output::IfExists::refuse;
};

struct RunRequest {
  Lineup lineup;
  Parallelism parallelism{};
  Destination destination{};
  std::optional<Shard> shard{};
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

/// What the run would set out to do. Throws InputError if it cannot be done.
Manifest manifest_for(const Mazes& mazes, const RunRequest& request);

/// Every solver on every maze, a checked CSV row each.
RunTally run(Mazes& mazes, const RunRequest& request, const Listener& listener);

}  // namespace mazemark
