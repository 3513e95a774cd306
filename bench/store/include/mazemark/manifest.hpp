// NAME.meta.json says what a CSV was meant to hold, what made it, and whether it is whole.
#pragma once

#include <string>

#include "mazemark/columns.hpp"
#include "mazemark/plan.hpp"
#include "mazemark/provenance.hpp"
#include "mazemark/row_checksums.hpp"

namespace mazemark {

struct Manifest {
  Plan plan;
  /// This counts the mazes of the whole plan, in all shards.
  std::uint64_t mazes = 0;
  int format = current_format;
  /// This is the name of the CSV.
  std::string describes{};
  bool complete = false;
  RowChecksums checksums{};
  std::string version{};
  Facts build{};
  Facts machine{};
  unsigned threads = 0;
  /// These say what made each shard, and any rows from before a resume.
  std::vector<Facts> parts{};
  /// An unfinished draft has the fingerprint of the result that it was allowed to replace.
  std::string replaces{};
  /// A corpus in a paper's layout lists its files, as their names do not follow from its plan.
  std::set<std::string> exported{};

  /// These count what the CSV has once it is complete.
  [[nodiscard]] std::uint64_t own_mazes() const { return plan.selection().count_in(mazes); }
  [[nodiscard]] std::uint64_t rows() const {
    return own_mazes() * (plan.lineup ? plan.lineup->solvers.size() : 1);
  }
  /// The version, build, machine and threads together.
  [[nodiscard]] Facts maker() const;
};

/// Makes an incomplete manifest for work done by this build on this machine.
Manifest start_manifest(Plan plan, std::uint64_t mazes, unsigned threads);

std::string to_json_text(const Manifest& manifest);
/// Throws InputError, naming `place`, for text that is not a manifest.
Manifest parse_manifest(std::string_view json_text, std::string_view place);

/// A CSV that is to replace another grows under this name.
std::string draft_of(const std::string& csv_path);
std::string manifest_path(const std::string& csv_path);
/// A draft takes its name just before its manifest does. If the writer was killed between the two,
/// this gives the draft's manifest, which is then the true one.
std::string find_manifest(const std::string& csv_path);
/// Throws InputError if it is missing or not ours.
Manifest read_manifest(const std::string& csv_path);
/// Writers read manifests too, so a command whose input is a CSV adds the two to the InputRecord.
void record_results(const std::string& csv_path);
/// Whether the CSV's rows may be the ones that the manifest was written for, as far as they go.
/// Nothing can be told of a file whose header another program has rewritten, so that fits.
bool rows_fit(const Manifest& manifest, const std::string& csv_path);
/// Replaces the old one in a single step.
void write_manifest(const std::string& csv_path, const Manifest& manifest);

}  // namespace mazemark
