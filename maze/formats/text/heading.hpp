// What people put around a typed maze: titles, notes, sizes, coordinates, blank lines, code fences.
#pragma once

#include "doubt.hpp"

namespace mazemark::formats {

/// Two numbers that are rows and columns, in either order.
struct SizeLine {
  std::size_t line = 0;
  std::uint64_t first = 0;
  std::uint64_t second = 0;

  [[nodiscard]] bool fits(std::uint64_t rows, std::uint64_t cols) const {
    return (first == rows && second == cols) || (first == cols && second == rows);
  }
};

InputError misfit(SizeLine size, const Grid& grid);

struct Body {
  /// In code and JSON, coordinates count from 0.
  bool is_code = false;
  /// These lines lie between the heading and the trailer. Blank ones are kept, as they can be
  /// floor.
  Lines lines;
  /// These lines around the maze hold nothing but whole numbers.
  std::vector<Line> numbers_above{};
  std::vector<Line> numbers_below{};
  /// These lines around the maze hold words.
  std::vector<Line> titles{};

  /// The size that the heading seems to state.
  [[nodiscard]] std::optional<SizeLine> size() const;
  /// The runs of lines that are not blank.
  [[nodiscard]] std::vector<LineRange> blocks() const;
};

/// This is also true of a spreadsheet's empty row.
bool is_blank(std::string_view text);

/// Whether the trimmed line has the look of a title, a label, a rule or a code fence.
bool is_caption(std::string_view text);

/// The first line that is not blank, trimmed; empty if there is none.
std::string_view first_text(Lines lines);

/// The lines in which a format must show itself. They leave room for a title.
Lines head_of(Lines lines);

/// Every run of digits in the text, as a number.
std::vector<std::uint64_t> numbers_in(std::string_view text);

/// Throws InputError if there is no maze, or if titles or numbers part it into several.
/// The known symbols are surely cells.
Body body_of(Lines lines, std::string_view known_symbols);

/// Holds the maze to the size that stands around it, and takes its endpoints from there if it has
/// no marks. Throws InputError for numbers that could mean more than one thing.
void apply_statements(const Body& body, const ReadOptions& options, Sketch& sketch);

}  // namespace mazemark::formats
