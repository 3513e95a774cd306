#pragma once

#include <filesystem>
#include <optional>

#include "mazemark/mazes.hpp"

namespace mazemark::corpus {

/// True also of a corpus that was cut short.
bool is_corpus(const std::filesystem::path& folder);

/// Checks every maze against the index first.
void add_corpus(Mazes& mazes, const std::filesystem::path& folder, std::optional<Moves> moves);

}  // namespace mazemark::corpus
