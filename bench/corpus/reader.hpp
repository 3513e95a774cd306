#pragma once

#include <filesystem>
#include <optional>

#include "mazemark/source.hpp"

namespace mazemark::corpus {

struct CorpusPath {
  std::filesystem::path index;
  /// The split is empty where all of the index is wanted.
  std::string split{};
  /// This is a split's folder that has left its corpus, so its files lie beside its index.
  bool has_moved = false;
  bool must_be_whole = false;

  [[nodiscard]] std::string file_of(const std::filesystem::path& listed) const {
    return index.parent_path() / (has_moved ? listed.filename() : listed);
  }
};

/// Checks every maze against the index, and adds the files and caveats to the source.
MazeGroup open_corpus(const CorpusPath& path, std::optional<Rules> moves, Source& source);

}  // namespace mazemark::corpus
