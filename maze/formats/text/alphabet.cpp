#include "alphabet.hpp"

#include <algorithm>
#include <boost/locale/utf.hpp>

namespace mazemark::formats {
namespace {

namespace utf = boost::locale::utf;

constexpr std::size_t first_other_code = 128;

bool is_ascii(char c) { return static_cast<unsigned char>(c) < first_other_code; }

}  // namespace

char32_t first_code_point(std::string_view text) {
  auto first = text.begin();
  return utf::utf_traits<char>::decode(first, text.end());
}

std::string_view first_character(std::string_view text) {
  const char32_t code = first_code_point(text);
  return text.substr(0, utf::is_valid_codepoint(code) ? utf::utf_traits<char>::width(code) : 1);
}

std::vector<std::string_view> characters_of(std::string_view text) {
  std::vector<std::string_view> characters;
  while (!text.empty()) {
    const std::string_view character = first_character(text);
    if (character != "\uFE0F") characters.push_back(character);
    text.remove_prefix(character.size());
  }
  return characters;
}

char Alphabet::code_of(std::string_view symbol) {
  if (symbol.size() == 1 && is_ascii(symbol[0])) return symbol[0];
  if (symbol == "\u00A0" || symbol == "\u3000")
    return ' ';  // Web pages and East Asian text have these.
  if (const auto known = codes_.find(symbol); known != codes_.end()) return known->second;
  if (codes_.size() == first_other_code)
    throw Doubt(InputError("it has too many different symbols to be a maze"), {as_costs});
  return codes_.emplace(symbol, static_cast<char>(first_other_code + codes_.size())).first->second;
}

std::string Alphabet::codes_of(std::string_view text) {
  if (std::ranges::all_of(text, is_ascii)) return std::string(text);
  std::string codes;
  for (const std::string_view character : characters_of(text)) codes += code_of(character);
  return codes;
}

std::string Alphabet::symbol_of(char code) const {
  for (const auto& [symbol, known] : codes_) {
    if (known == code) return symbol;
  }
  return {code};
}

}  // namespace mazemark::formats
