// The one table of the results' columns, for C++ and for Python. No field holds a comma or a quote.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "mazemark/run.hpp"

namespace mazemark {

/// What one row is written from. A column of the maze looks at neither solver nor result.
struct Row {
  const Maze& maze;
  std::optional<Cost> optimal;
  std::string_view solver{};
  const Result* result = nullptr;
  Features features{};
};

struct Column {
  enum class Scope : std::uint8_t {
    /// The value is the same in all rows of a maze.
    maze,
    /// The value is the solver's, and the same whenever it meets this maze.
    solver,
    /// The value is measured, and may differ from run to run.
    measured,
  };

  enum class Type : std::uint8_t {
    text,
    whole,
    /// It is a whole number that may need all of 64 bits.
    seed,
    /// It is a real number from 0 to 1.
    fraction,
    real,
    /// It is whole where the rules and the ground make it so, and real elsewhere.
    cost,
  };

  std::string_view name;
  Type type;
  Scope scope;
  /// Appends the field, or nothing where it does not apply.
  void (*write)(std::string& csv, const Row& row);
};

inline constexpr int current_format = 3;

/// The columns of this format, in order. A later format only appends.
std::span<const Column> columns_of(int format = current_format);
std::size_t column_index(std::string_view name);

/// The header ends with its line end.
std::string header_of(std::span<const Column> columns);

/// Appends a row for each solver.
void append_rows(std::string& csv, std::span<const Column> columns, const Outcome& outcome,
                 std::span<const std::string> solvers);

/// Whether a column of this type can hold the field.
bool fits(Column::Type type, std::string_view field);

/// Hashes whole rows of these columns, less their measured fields.
std::uint64_t hash_of_rows(std::string_view rows, std::span<const Column> columns);

}  // namespace mazemark
