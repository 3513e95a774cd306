// A file that could mean several things is refused, with the readings that really work.
#pragma once

#include <functional>

#include "sketch.hpp"

namespace mazemark::formats {

/// A reading of a file is the options that select it.
using Reading = std::vector<Remedy>;

inline const Reading as_costs{{"costs", std::string(numbers_as_costs)}};

/// Its own advice must name no value, as only the readings are tried.
struct Doubt : InputError {
  explicit Doubt(const InputError& cause, std::vector<Reading> left = {})
      : InputError(cause), readings(std::move(left)) {}

  /// The likeliest comes first.
  std::vector<Reading> readings;
};

/// Names the lines of each maze, so that the user can choose one.
Doubt several_mazes(std::span<const LineRange> mazes);

/// Reads the file in each way that is left, and advises those that give a maze.
InputError with_tried_readings(const Doubt& doubt, const ReadOptions& options,
                               std::size_t file_size,
                               const std::function<MazeFile(const ReadOptions&)>& read);

}  // namespace mazemark::formats
