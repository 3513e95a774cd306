#pragma once

#include <filesystem>

#include "mazemark/results_file.hpp"

namespace mazemark {

/// OUT.shards/ keeps the shards that other machines have finished, until all can be merged into
/// OUT. An old OUT stays whole until then.
class ShardFolder {
 public:
  /// Takes the lock. `count` is chosen if it is empty. Throws InputError if what is there already
  /// is not this plan's to go on with or to replace.
  ShardFolder(Destination destination, Manifest whole, std::optional<std::uint64_t> count);
  ShardFolder(const ShardFolder&) = delete;
  ShardFolder& operator=(const ShardFolder&) = delete;
  /// A folder without shards is removed.
  ~ShardFolder();

  /// Whether OUT is of this plan and there are no shards, so that it is a run to resume.
  [[nodiscard]] bool is_merged_already() const { return is_merged_already_; }
  [[nodiscard]] std::uint64_t count() const { return count_; }
  /// The numbers of the shards that are not here yet.
  [[nodiscard]] std::vector<std::uint64_t> wanted() const;

  /// Throws InputError unless these are a whole shard of the plan.
  void keep(Manifest manifest, std::string_view csv);
  /// Merges the shards and removes them.
  Tally merge();

 private:
  [[nodiscard]] std::string path_of(std::uint64_t index) const;
  [[nodiscard]] std::vector<std::string> kept_shards() const;
  [[nodiscard]] std::optional<std::string> difference_from(Plan plan) const;
  void take_up(std::optional<std::uint64_t> count);
  void clear() const;
  void leave() const;

  Destination destination_;
  Manifest whole_;
  std::filesystem::path folder_;
  std::optional<os::Output> lock_;
  std::optional<os::Output> old_result_;
  std::uint64_t count_ = 0;
  bool is_merged_already_ = false;
};

}  // namespace mazemark
