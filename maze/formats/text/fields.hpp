// Cuts the lines of a typed maze into cells.
#pragma once

#include "alphabet.hpp"

namespace mazemark::formats {

using Texts = std::vector<std::string_view>;

/// The comma comes last: beside another separator it is a decimal comma.
inline constexpr std::array cell_separators{';', '|', '\t', ','};

/// The fields lose their quotes and blanks. A space stands for any run of blanks.
Texts cut(std::string_view text, char separator);

/// Whether the fields count up from 0 or 1.
bool counts_up(const Texts& fields);

/// Gives one spelling to each number and truth value: "1.0", "1,0" and "True" are all "1".
std::optional<std::string> number_in(std::string_view field);

struct Fields {
  /// An empty field is a space. Each line has a row, even a blank one.
  Table table;
  /// The cells stand between separators, so blanks at the ends of a row are not just spacing.
  bool is_separated = false;
  /// Its floor is typed as a blank between separators, so no blank cell is just padding.
  bool spells_floor = false;
  std::vector<std::string> notes{};
};

/// Finds the separator, if there is one, and drops a spreadsheet's row and column numbers.
Fields fields_of(Lines lines);

}  // namespace mazemark::formats
