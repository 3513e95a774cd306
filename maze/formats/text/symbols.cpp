#include "symbols.hpp"

#include <cctype>

#include "mazemark/text.hpp"

namespace mazemark::formats {
namespace {

using namespace std::string_view_literals;

constexpr std::array wall_symbols{"#"sv, "%"sv,  "*"sv, "@"sv,  "="sv,   "X"sv, "x"sv,
                                  "W"sv, "w"sv,  "+"sv, "|"sv,  "1"sv,   "█"sv, "▓"sv,
                                  "■"sv, "⬛"sv, "◼"sv, "🧱"sv, "\xDB"sv};
constexpr std::array floor_symbols{"."sv, " "sv, "0"sv, "-"sv, "_"sv,  "o"sv,
                                   "O"sv, "·"sv, "░"sv, "□"sv, "⬜"sv, "◻"sv};

}  // namespace

int Symbol::leaning() const {
  if (text == "#" || text == "inf") return 30;
  if (is_named_wall) return 12;
  if (text == "." || text == " ") return -20;
  // 0 is floor in a matrix and black in a picture, where 255 is white.
  if (text == "0" || text == "255") return -3;
  if (text == "*" || to_real(text)) return 2;
  if (is_wall_symbol(text)) return 4;
  return is_floor_symbol(text) ? -5 : 0;
}

bool Symbol::is_classic() const { return "#%*. 01"sv.find(code) != std::string_view::npos; }

bool Symbol::is_stroke() const {
  // Box-drawing characters run from U+2500 to U+257F.
  return code == '+' || code == '-' || code == '|' || text.starts_with("\xE2\x94") ||
         text.starts_with("\xE2\x95");
}

bool Symbol::could_be_mark() const {
  return count == 1 && (text.size() > 1 || std::isalnum(static_cast<unsigned char>(code)) != 0 ||
                        "*@$&!^<>"sv.find(code) != std::string_view::npos);
}

Symbols survey(const Table& table) {
  std::array<Symbol, 256> by_code{};
  const int height = static_cast<int>(table.rows.size());
  for (int row = 0; row < height; ++row) {
    const auto& [line, cells] = table.rows[row];
    const int width = static_cast<int>(cells.size());
    for (int col = 0; col < width; ++col) {
      Symbol& symbol = by_code[static_cast<unsigned char>(cells[col])];
      if (symbol.count++ == 0)
        symbol = {cells[col], table.alphabet.symbol_of(cells[col]), 1, line, {row, col}};
    }
  }
  Symbols symbols;
  std::ranges::copy_if(by_code, std::back_inserter(symbols),
                       [](const Symbol& s) { return s.count > 0; });
  std::ranges::sort(symbols, {},
                    [](const Symbol& s) { return std::pair(UINT64_MAX - s.count, s.first_place); });
  return symbols;
}

std::string text_of(const Symbols& symbols, std::string_view separator) {
  return join(symbols, separator, [](const Symbol& symbol) { return symbol.text; });
}

std::string census_of(Symbols symbols) {
  constexpr std::size_t most_listed = 10;
  const bool has_more = symbols.size() > most_listed;
  if (has_more) symbols.resize(most_listed);
  const auto counted = [](const Symbol& s) {
    return fmt::format("'{}' ({})", excerpt(s.text), s.count);
  };
  return fmt::format("It has {}{}", join(symbols, ", ", counted), has_more ? " and more" : "");
}

bool has_any(const Symbols& symbols, std::string_view codes) {
  return std::ranges::any_of(symbols, [&](const Symbol& s) { return codes.find(s.code) != npos; });
}

bool is_wall_symbol(std::string_view symbol) {
  return std::ranges::count(wall_symbols, symbol) > 0;
}

bool is_plain_wall(std::string_view symbol) {
  return is_wall_symbol(symbol) && "Ww=+|"sv.find(symbol) == std::string_view::npos;
}

bool is_floor_symbol(std::string_view symbol) {
  return std::ranges::count(floor_symbols, symbol) > 0;
}

char mark_of(char letter) {
  if ("SAPsap"sv.find(letter) != std::string_view::npos) return 'S';
  return "GETBFgetbf"sv.find(letter) != std::string_view::npos ? 'G' : '\0';
}

}  // namespace mazemark::formats
