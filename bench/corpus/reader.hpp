#pragma once

#include <filesystem>
#include <optional>

#include "mazemark/mazes.hpp"

namespace mazemark::corpus {

struct CorpusPath {
  std::filesystem::path folder;
  /// Empty for all of it.
  std::string split;

  [[nodiscard]] std::string index() const;
};

/// The corpus, whole or cut short, that this folder is or is a split of.
std::optional<CorpusPath> find_corpus(const std::filesystem::path& folder);

/// Checks every maze against the index, and tells `mazes` of its files and caveats.
std::shared_ptr<MazeGroup> open_corpus(Mazes& mazes, const CorpusPath& path,
                                       std::optional<Moves> moves);

}  // namespace mazemark::corpus
