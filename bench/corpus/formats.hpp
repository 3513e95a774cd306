#pragma once

#include <string>
#include <vector>

#include "mazemark/cost.hpp"
#include "mazemark/mazes.hpp"

namespace mazemark::corpus {

/// One string for each of a format's `files`.
using Contents = std::vector<std::string>;

struct Entry {
  const Maze& maze;
  std::optional<Cost> optimal;
  /// The file that the index lists for it.
  std::string file;
};

struct Format {
  std::string name;
  /// The index lists the first. For files of one maze, what follows its number.
  std::vector<std::string> files;
  Contents (*encode)(const Entry&) = nullptr;
  /// Set where a split's mazes share their files: how those begin.
  Contents (*headers)(std::uint64_t mazes, Size size) = nullptr;
  bool needs_one_size = false;
  std::uint64_t longest_side = max_side;

  [[nodiscard]] bool shares_files() const { return headers != nullptr; }
};

const std::vector<Format>& formats();
const Format& format_named(std::string_view name);

}  // namespace mazemark::corpus
