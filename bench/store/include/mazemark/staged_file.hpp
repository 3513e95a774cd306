// Every file is written as a draft, which takes its name in one step once it is on the disk. So
// however a writer ends, the path holds the old file or the new one, whole.
#pragma once

#include <optional>

#include "mazemark/system/file.hpp"

namespace mazemark {

/// A file that is still being written has this after its name.
inline constexpr const char* partial_suffix = ".partial";

/// A hidden file that is the lock on a path. Its name follows from the path's, so it keeps a second
/// writer out, and the next writer removes one that a killed writer left.
class DraftFile {
 public:
  /// It lies in `folder`. Messages call it by `name`.
  DraftFile(const std::filesystem::path& folder, const std::filesystem::path& target,
            const std::string& name);
  DraftFile(const DraftFile&) = delete;
  DraftFile& operator=(const DraftFile&) = delete;
  ~DraftFile();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] os::Output& output() { return *output_; }
  /// Once it has been renamed, its old name may be another writer's.
  void note_renamed() { path_.clear(); }

 private:
  std::filesystem::path path_;
  std::optional<os::Output> output_;
};

/// The claim on a file's name. A command makes it before it starts work, and so learns at once if
/// it cannot write there.
class StagedFile {
 public:
  /// Takes the lock and opens the draft. A device or a pipe has neither.
  StagedFile(std::string path, bool may_replace);

  [[nodiscard]] const std::string& path() const { return path_; }
  /// This is empty for a device or a pipe, and after the commit.
  [[nodiscard]] std::filesystem::path draft() const { return draft_ ? draft_->path() : ""; }

  void write(std::string_view bytes);
  /// Does all of a commit that can be refused, and changes nothing at the path.
  void seal();
  /// Gives the sealed draft the name.
  void commit();

 private:
  std::string path_;
  bool may_replace_;
  std::optional<DraftFile> draft_;
  /// This holds the lock on the old file, which may be a CSV that is still growing.
  std::optional<os::Output> old_;
  std::optional<os::Output> stream_;
};

void write_whole(const std::string& path, std::string_view bytes, bool may_replace);

/// Throws InputError if the path is in the InputRecord, or if it exists and may not be replaced.
void require_free(const std::string& path, bool may_replace);

/// Gives a draft its name in one step. A link is followed, and the old permissions stay.
void publish(const std::string& draft, const std::string& path, bool may_replace);
/// The name beside which a file's replacement must be written.
std::string followed(const std::string& path);

}  // namespace mazemark
