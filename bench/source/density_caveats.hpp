#pragma once

#include <map>

#include "mazemark/recipe.hpp"

namespace mazemark {

/// Names the settings of a sweep that cannot be reached, or that give another setting's mazes.
class DensityCaveats {
 public:
  void add(const Recipe& recipe);
  [[nodiscard]] std::vector<std::string> sentences() const;

 private:
  std::vector<std::string> too_high_;
  std::vector<std::string> too_low_;
  std::vector<std::string> twins_;
  /// This holds the name of the first setting that gives each kind of walls.
  std::map<std::string, std::string> names_;
};

}  // namespace mazemark
