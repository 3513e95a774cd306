#pragma once

#include <optional>
#include <string>

#include "mazemark/instance.hpp"

namespace mazemark {

/// The conditions that a generated maze is redrawn to meet. Each implies that it is solvable.
struct Filter {
  bool solvable = false;
  /// The shortest path's length lies in this range, ends included.
  std::optional<double> min_length{};
  std::optional<double> max_length{};
  /// Exactly one path is shortest.
  bool unique_path = false;

  [[nodiscard]] bool is_active() const {
    return solvable || min_length || max_length || unique_path;
  }
  [[nodiscard]] bool passes(const Instance& instance) const;
};

/// Spells the conditions as in "min-length=40 unique-path".
std::string to_string(const Filter& filter);
Filter parse_filter(std::string_view text);

}  // namespace mazemark
