#include "symbols.hpp"

#include <cctype>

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
  if (is_wall_symbol(text)) return 1;
  return is_floor_symbol(text) ? -1 : 0;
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

bool Symbol::starts_before(const Symbol& other) const {
  if (std::isdigit(static_cast<unsigned char>(other.code)) != 0) return text < other.text;
  constexpr std::array movers{"o"sv, "O"sv, "@"sv, "M"sv, "R"sv, "🟩"sv, "🟢"sv, "🐭"sv, "🐁"sv};
  return std::ranges::count(movers, text) > 0;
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
        symbol = {cells[col], table.alphabet.symbol_of(cells[col]), 1, 0, line, {row, col}};
      if (row == 0 || row == height - 1 || col == 0 || col == width - 1) ++symbol.on_border;
    }
  }
  Symbols symbols;
  std::ranges::copy_if(by_code, std::back_inserter(symbols),
                       [](const Symbol& s) { return s.count > 0; });
  std::ranges::sort(symbols, {},
                    [](const Symbol& s) { return std::pair(UINT64_MAX - s.count, s.first_place); });
  return symbols;
}

std::string text_of(const Symbols& symbols) {
  std::string text;
  for (const Symbol& symbol : symbols) text += symbol.text;
  return text;
}

bool is_wall_symbol(std::string_view symbol) {
  return std::ranges::count(wall_symbols, symbol) > 0;
}

bool is_floor_symbol(std::string_view symbol) {
  return std::ranges::count(floor_symbols, symbol) > 0;
}

char mark_of(char letter) {
  if ("SAPsap"sv.find(letter) != std::string_view::npos) return 'S';
  return "GETBFgetbf"sv.find(letter) != std::string_view::npos ? 'G' : '\0';
}

}  // namespace mazemark::formats
