#pragma once

#include <string>
#include <vector>

#include "mazemark/cost.hpp"
#include "mazemark/mazes.hpp"

namespace mazemark::corpus {

/// One string for each of a format's `files`.
using Contents = std::vector<std::string>;

struct Format {
  std::string name;
  /// What follows a maze's number in the name of each file. The index lists the first.
  std::vector<std::string> files;
  Contents (*encode)(const Maze&) = nullptr;
};

const std::vector<Format>& formats();
const Format& format_named(std::string_view name);

}  // namespace mazemark::corpus
