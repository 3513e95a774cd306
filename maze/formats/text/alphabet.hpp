// The symbols of a typed maze. Each has a code of one byte, so that a row takes a byte a cell.
#pragma once

#include <map>

#include "doubt.hpp"

namespace mazemark::formats {

/// Bytes that are not UTF-8 give a number above every code point.
char32_t first_code_point(std::string_view text);
/// A byte that is not part of a UTF-8 character counts as a character of its own.
std::string_view first_character(std::string_view text);
/// An emoji's variation selector is left out.
std::vector<std::string_view> characters_of(std::string_view text);

class Alphabet {
 public:
  /// An ASCII character is its own code. Throws InputError if there are too many other symbols.
  char code_of(std::string_view symbol);
  /// Gives the code of each character.
  std::string codes_of(std::string_view text);
  [[nodiscard]] std::string symbol_of(char code) const;

 private:
  std::map<std::string, char, std::less<>> codes_;
};

struct Table {
  std::vector<Row> rows;
  Alphabet alphabet{};
};

}  // namespace mazemark::formats
