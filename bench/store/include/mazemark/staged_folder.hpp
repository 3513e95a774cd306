// Every folder is written as a hidden draft beside it, and the two then trade names in one step. So
// however a writer ends, the path holds the old result or the new one, whole.
#pragma once

#include <functional>

#include "mazemark/staged_file.hpp"

namespace mazemark {

class StagedFolder {
 public:
  /// Says whether something in the folder is part of the old result. It is given the relative name,
  /// which ends in '/' for a folder.
  using IsOld = std::function<bool(const std::string&)>;

  /// Takes the lock, and removes what a killed writer left. Throws InputError unless the folder is
  /// missing, empty, or may be replaced.
  StagedFolder(std::string path, bool may_replace);
  StagedFolder(const StagedFolder&) = delete;
  StagedFolder& operator=(const StagedFolder&) = delete;
  /// Removes the draft or, once that has been committed, the old result.
  ~StagedFolder();

  /// The new result is written here.
  [[nodiscard]] const std::filesystem::path& draft() const { return draft_; }

  /// Names the old result, which is all that a commit removes, or none with an empty function.
  /// Throws InputError if the commit would fail on what is in the folder.
  void replaces(IsOld is_old);

  /// Does the slow part of a commit, which changes nothing at the path.
  void seal();
  /// Gives the sealed draft the name. Where the draft must be moved in piece by piece, the file
  /// `last` goes last.
  void commit(const std::string& last);

 private:
  void require_empty() const;
  void trade_names() const;
  void give_back_the_original() const;
  void move_in(const std::string& last) const;

  std::string name_;
  bool may_replace_;
  std::filesystem::path target_;
  /// The draft lies inside a folder that cannot be renamed.
  bool is_pinned_ = false;
  std::optional<DraftFile> lock_;
  std::filesystem::path draft_;
  /// A file system that cannot trade names keeps the path's folder here for a moment.
  std::filesystem::path aside_;
  IsOld is_old_;
};

/// Shows `visit` everything in a folder, with the relative name that `IsOld` takes.
void for_each_entry(
    const std::filesystem::path& folder,
    const std::function<void(const std::filesystem::path&, const std::string&)>& visit);

}  // namespace mazemark
