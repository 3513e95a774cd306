#include "mazemark/text.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cctype>
#include <charconv>
#include <cmath>
#include <utility>

#include "mazemark/errors.hpp"

namespace mazemark {
namespace {

template <class Number>
std::optional<Number> to_number(std::string_view text) {
  text = trim(text);
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return value;
}

/// The name without letter case and punctuation, and with a star in words.
std::string bare_name(std::string_view name) {
  std::string bare;
  for (const char c : lower_case(name)) {
    if (c == '*') bare += "star";
    if (std::isalnum(static_cast<unsigned char>(c)) != 0) bare += c;
  }
  return bare;
}

/// Counts the letters to add, drop or change, and the neighbours to swap.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector table(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      std::size_t& edits = table[i][j] = i + j;
      if (i == 0 || j == 0) continue;
      edits = std::min({table[i - 1][j] + 1, table[i][j - 1] + 1,
                        table[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        edits = std::min(edits, table[i - 2][j - 2] + 1);
    }
  }
  return table.back().back();
}

/// Gives the length of the first character, or 0 if it is a control or is not allowed in XML.
std::size_t printable_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return lead >= ' ' && lead != 0x7F ? 1 : 0;
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  if (length < 2 || length > 4 || length > text.size()) return 0;
  char32_t code = lead & (0x7FU >> length);
  for (const unsigned char next : text.substr(1, length - 1)) {
    if (std::countl_one(next) != 1) return 0;
    code = code << 6U | (next & 0x3FU);
  }
  constexpr std::array<char32_t, 3> least{0xA0, 0x800, 0x10000};
  const bool is_barred = (code >= 0xD800 && code <= 0xDFFF) || code == 0xFFFE || code == 0xFFFF;
  return code < least.at(length - 2) || code > 0x10FFFF || is_barred ? 0 : length;
}

}  // namespace

std::string_view trim(std::string_view text, std::string_view unwanted) {
  text.remove_prefix(std::min(text.find_first_not_of(unwanted), text.size()));
  return text.substr(0, text.find_last_not_of(unwanted) + 1);
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return lower;
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> fields;
  while (true) {
    const std::size_t end =
        separators.size() == 1 ? text.find(separators[0]) : text.find_first_of(separators);
    fields.push_back(text.substr(0, end));
    if (end == std::string_view::npos) return fields;
    text.remove_prefix(end + 1);
  }
}

std::vector<std::string_view> words(std::string_view text, std::string_view separators) {
  auto fields = split(text, separators);
  std::erase(fields, std::string_view{});
  return fields;
}

std::vector<std::string_view> list_items(std::string_view list, std::string_view what) {
  std::vector<std::string_view> items;
  for (const std::string_view item : split(list, ",;")) {
    if (!trim(item).empty()) items.push_back(trim(item));
  }
  if (items.empty()) throw InputError("the list of {} is empty", what);
  return items;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  std::string joined;
  for (const std::string& part : parts) {
    if (&part != parts.data()) joined += separator;
    joined += part;
  }
  return joined;
}

std::string printable(std::string_view text, std::string_view kept) {
  std::string shown;
  while (!text.empty()) {
    const std::size_t length =
        kept.find(text[0]) != std::string_view::npos ? 1 : printable_length(text);
    shown += length > 0 ? std::string(text.substr(0, length))
                        : fmt::format("\\x{:02x}", static_cast<unsigned char>(text[0]));
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return shown;
}

std::string excerpt(std::string_view text, std::size_t max_length) {
  if (text.size() <= max_length) return printable(text, "");
  // The cut must not fall inside a character.
  std::size_t end = max_length;
  while (end > 0 && end + 3 > max_length &&
         std::countl_one(static_cast<unsigned char>(text[end])) == 1)
    --end;
  return printable(text.substr(0, end), "") + "...";
}

std::optional<std::uint64_t> to_whole(std::string_view text) {
  return to_number<std::uint64_t>(text);
}

std::optional<double> to_real(std::string_view text) {
  const auto value = to_number<double>(text);
  if (!value || !std::isfinite(*value)) return std::nullopt;
  return *value + 0.0;  // turns -0 into 0
}

std::uint64_t parse_whole(std::string_view text, std::string_view what, std::uint64_t min,
                          std::uint64_t max) {
  const auto value = to_whole(text);
  if (!value || *value < min || *value > max) {
    throw InputError("{} must be a whole number from {} to {}, not '{}'", what, min, max,
                     excerpt(text));
  }
  return *value;
}

double parse_real(std::string_view text, std::string_view what, double min, double max) {
  const auto value = to_real(text);
  if (!value || *value < min || *value > max) {
    throw InputError("{} must be a number from {} to {}, not '{}'", what, min, max, excerpt(text));
  }
  return *value;
}

std::string did_you_mean(std::string_view text, const std::vector<std::string>& names) {
  const std::string typed = bare_name(text.substr(0, 60));
  std::vector<std::string> nearest;
  std::size_t fewest = SIZE_MAX;
  for (const std::string& name : names) {
    const std::string known = bare_name(name);
    const std::size_t edits = edit_distance(typed, known);
    const std::size_t shorter = std::min(typed.size(), known.size());
    const bool is_part = (shorter >= 3 && (known.starts_with(typed) || typed.starts_with(known))) ||
                         (shorter >= 5 && (known.ends_with(typed) || typed.ends_with(known)));
    if ((!is_part && 3 * edits > shorter) || edits > fewest) continue;
    if (edits < std::exchange(fewest, edits)) nearest.clear();
    nearest.push_back(name);
  }
  return nearest.empty() ? "" : fmt::format(" (did you mean {}?)", join(nearest, " or "));
}

std::size_t parse_name(std::string_view text, std::string_view what,
                       const std::vector<std::string>& names) {
  const std::string wanted = lower_case(trim(text));
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (lower_case(names[i]) == wanted) return i;
  }
  throw InputError("unknown {} '{}'{}; known: {}", what, excerpt(text), did_you_mean(text, names),
                   names.empty() ? "none" : join(names, ", "));
}

Size parse_size(std::string_view text) {
  const auto sides = split(text, "xX");
  const auto width = to_whole(sides.front());
  const auto height = to_whole(sides.back());
  if (sides.size() > 2 || !width || !height) {
    throw InputError("size must be N or WIDTHxHEIGHT in whole numbers from 1 to {}, not '{}'",
                     max_side, excerpt(text));
  }
  return checked_size(*width, *height);
}

Cell parse_cell(std::string_view text, std::string_view what) {
  const auto parts = split(trim(text, " ()"), ",x");
  if (parts.size() != 2) throw InputError("{} must be ROW,COL, not '{}'", what, excerpt(text));
  return {
      static_cast<int>(parse_whole(parts[0], fmt::format("the row of {}", what), 0, max_side)),
      static_cast<int>(parse_whole(parts[1], fmt::format("the column of {}", what), 0, max_side))};
}

void require_plain_name(std::string_view name, std::string_view what) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '-' || c == '_' || c == '.';
  };
  if (name.empty() || std::isalpha(static_cast<unsigned char>(name[0])) == 0 ||
      !std::ranges::all_of(name, is_plain)) {
    throw InputError("a {} name is a letter, then letters, digits, '-', '_' or '.'; not '{}'", what,
                     excerpt(name));
  }
}

}  // namespace mazemark
