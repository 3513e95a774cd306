// NAME.meta.json: what a CSV was meant to hold, what made it, and whether it is whole.
#pragma once

#include <string>

#include "mazemark/mazes.hpp"

namespace mazemark {

std::string_view version();
std::string_view build_type();

using Facts = std::map<std::string, std::string>;

struct Manifest {
  /// The name of the CSV.
  std::string describes;
  Plan plan;
  /// In the whole plan.
  std::uint64_t mazes = 0;
  /// In the CSV, once it is complete.
  std::uint64_t rows = 0;
  bool complete = false;
  std::string version{};
  Facts build{};
  Facts machine{};
  unsigned threads = 0;
  /// What made each shard, and any rows from before a resume, where the above does not tell all.
  std::vector<Facts> parts{};
};

/// An incomplete manifest for work done by this build on this machine.
Manifest start_manifest(const std::string& csv_path, const Mazes& mazes, std::uint64_t rows,
                        unsigned threads);

/// The version, build, machine and threads together.
Facts maker_of(const Manifest& manifest);

/// As in "seed is '1', not '2'".
std::optional<std::string> first_difference(const Plan& found, const Plan& wanted);

std::string to_json_text(const Manifest& manifest);

std::string manifest_path(const std::string& csv_path);
/// Throws InputError if it is missing or not ours.
Manifest read_manifest(const std::string& csv_path);
/// Replaces the old one in a single step.
void write_manifest(const std::string& csv_path, const Manifest& manifest);
/// Throws InputError if writing this CSV's manifest would overwrite anything but its old manifest.
void require_manifest_is_free(const std::string& csv_path);

}  // namespace mazemark
