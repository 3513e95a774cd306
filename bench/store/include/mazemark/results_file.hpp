// A results CSV with its manifest, which says that the CSV is whole only once it is.
//
// An old result is never written over. Its replacement grows beside it as a draft, NAME.partial,
// which has a manifest of its own, can be resumed, and takes the name when it is complete.
#pragma once

#include <chrono>

#include "mazemark/manifest.hpp"
#include "mazemark/staged_file.hpp"
#include "mazemark/tally.hpp"

namespace mazemark {

struct Destination {
  enum class IfExists : std::uint8_t { refuse, replace, resume };

  /// Without a path, the rows go to standard output.
  std::optional<std::string> path{};
  IfExists if_exists = IfExists::refuse;
};

/// Throws InputError if the CSV, its draft or their manifests would take the place of a file that
/// must stay.
void require_free(const Destination& destination);

/// Tells one result from another by its size and its two ends, which hold its times.
std::string fingerprint_of(const std::string& path);

/// The rows of some mazes, ready to be written.
struct RowBlock {
  std::string text;
  /// There is one hash for each maze.
  std::vector<std::uint64_t> hashes;
  Tally tally;
};

class ResultsFile : public Sink {
 public:
  /// Takes the locks. Call `start` or `resume` next.
  ResultsFile(const Destination& destination, Manifest manifest);
  /// A file that was not finished keeps its rows, with their checksums.
  ~ResultsFile() override;

  /// With `as_draft`, even a new file has its name only once it is complete.
  void start(bool as_draft = false);
  /// Keeps the checksummed rows of an earlier run of this plan, if any. Throws InputError,
  /// having touched nothing, for any other file.
  void resume(const Source& source, const Lineup& lineup);

  /// These mazes are still to be written.
  [[nodiscard]] Selection remaining() const;
  [[nodiscard]] const Manifest& manifest() const { return manifest_; }
  [[nodiscard]] const Tally& tally() const { return tally_; }
  /// The rows are in this file for now.
  [[nodiscard]] const std::string& path_in_use() const { return path_in_use_; }

  std::unique_ptr<Batch> start_batch() override;
  void append(const RowBlock& block);
  void finish();
  /// Removes the file that `start` made, if it has no row yet.
  void discard_if_empty();

 private:
  [[nodiscard]] bool is_draft() const { return path_in_use_ != path_; }
  [[nodiscard]] bool has_manifest() const { return !path_.empty() && !os::is_stream(path_); }
  void use_draft();
  void begin_rows();
  void take_name();
  void save_manifest();

  std::string path_;
  std::string path_in_use_;
  Manifest manifest_;
  Tally tally_;
  std::unique_ptr<os::Output> output_;
  /// This holds the lock on the old result while a draft grows.
  std::unique_ptr<os::Output> old_result_;
  bool is_new_ = false;
  bool is_saved_ = true;
  std::chrono::steady_clock::time_point saved_at_;
};

}  // namespace mazemark
