#pragma once

#include <filesystem>

#include "file_names.hpp"
#include "mazemark/corpus.hpp"
#include "mazemark/output.hpp"

namespace mazemark::corpus {

/// The place where a corpus is written. That is its own folder, unless a whole corpus is there
/// already: then it is a draft folder inside, whose files move out once they are all there.
class Site {
 public:
  /// Takes the lock. Throws InputError, having touched nothing, if anything is in the way.
  Site(const CorpusRequest& request, const FileNames& names);
  Site(const Site&) = delete;
  Site& operator=(const Site&) = delete;
  /// A draft that was not finished is removed.
  ~Site();

  [[nodiscard]] const std::filesystem::path& folder() const { return in_use_; }
  /// Replaces the old corpus, if there is one, with the finished draft.
  void finish();

 private:
  [[nodiscard]] bool is_draft() const { return in_use_ != home_; }
  void require_room(const CorpusRequest& request, const FileNames& names) const;

  std::filesystem::path home_;
  std::filesystem::path in_use_;
  std::optional<FileNames> old_;
  /// This holds the lock on the old corpus.
  std::optional<Output> old_index_;
};

}  // namespace mazemark::corpus
