// Mazes from files and folders.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "mazemark/formats.hpp"
#include "mazemark/mazes.hpp"

namespace mazemark {

struct InputOptions {
  ReadOptions read{};
  /// Replaces what each input asks for.
  std::optional<Moves> moves{};
  /// Absolute paths are looked up under this folder, and keep their names in ids.
  std::string root = "/";
};

/// Reads every input once, so that a bad one is named before any work starts.
Mazes mazes_in(const std::vector<std::string>& paths, const InputOptions& options);

}  // namespace mazemark
