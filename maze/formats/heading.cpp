#include "heading.hpp"

#include <algorithm>
#include <cctype>
#include <set>

#include "mazemark/text.hpp"

namespace mazemark::formats {
namespace {

constexpr std::string_view cell_symbols = "#%*.01";
constexpr std::string_view field_separators = " \t,;\"";

bool is_cell_symbol(char c) { return cell_symbols.find(c) != std::string_view::npos; }
bool is_letter(unsigned char c) { return std::isalpha(c) != 0 || c >= 0x80; }

/// Three or more different letters in a row. Marks alone never make one: a row has two kinds.
bool has_word(std::string_view text) {
  while (!text.empty()) {
    const auto* end = std::ranges::find_if_not(text, is_letter);
    const std::string run = lower_case({text.begin(), end});
    if (std::set(run.begin(), run.end()).size() >= 3 && run != "true" && run != "false")
      return true;
    text.remove_prefix(std::min(run.size() + 1, text.size()));
  }
  return false;
}

/// A first row with a typo in it must be an error, not a title that is skipped in silence.
bool looks_like_row(std::string_view text, std::string_view last_row) {
  const auto fields = words(text, field_separators);
  const auto symbols = static_cast<std::size_t>(std::ranges::count_if(text, is_cell_symbol));
  if (fields.size() == 1) return 3 * symbols >= fields[0].size();

  const auto cells = static_cast<std::size_t>(std::ranges::count_if(fields, [](auto field) {
    const bool is_decimal = field.starts_with("0.") || field.starts_with("1.");
    const std::string word = lower_case(field);
    return (field.size() == 1 && is_cell_symbol(field[0])) || (is_decimal && to_real(field)) ||
           word == "true" || word == "false";
  }));
  return (cells >= 2 && 2 * cells >= fields.size()) ||
         (text.size() == last_row.size() && 2 * symbols >= text.size());
}

/// A rule such as "=====" or a code fence.
bool is_decoration(std::string_view text) {
  return text.starts_with("```") || (text.size() >= 3 && trim(text, "=-_~").empty());
}

bool is_title(std::string_view text, std::string_view last_row) {
  return is_decoration(text) || (has_word(text) && !looks_like_row(text, last_row));
}

std::optional<SizeLine> size_line(const Line& line, std::string_view last_row) {
  const auto fields = words(line.text, " \t,;\"xX");
  if (fields.size() != 2) return std::nullopt;
  const auto first = to_whole(fields[0]);
  const auto second = to_whole(fields[1]);
  if (!first || !second) return std::nullopt;
  const bool could_be_matrix_row = *first <= 1 && *second <= 1 && last_row.size() > 1 &&
                                   last_row.find_first_of("01") != std::string_view::npos;
  if (could_be_matrix_row) return std::nullopt;
  try {
    checked_size(*second, *first);
  } catch (const InputError& error) {
    fail(line.number, "{}", error.what());
  }
  return SizeLine{line.number, *first, *second};
}

}  // namespace

void SizeLine::require_fit(Size size) const {
  if (fits(size.height, size.width)) return;
  fail(line, "the size {} by {} fits neither way: the maze has {} rows of {} cells", first, second,
       size.height, size.width);
}

bool is_blank(std::string_view text) { return trim(text, field_separators).empty(); }

std::string_view first_text(Lines lines) {
  const auto first = std::ranges::find_if_not(lines, is_blank, &Line::text);
  return first == lines.end() ? "" : trim(first->text);
}

Lines head_of(Lines lines) { return lines.first(std::min<std::size_t>(lines.size(), 10)); }

Body body_of(Lines lines) {
  std::size_t last = lines.size();
  for (; last > 0; --last) {
    const std::string_view text = trim(lines[last - 1].text);
    if (is_decoration(text)) {
      lines = lines.first(last - 1);
    } else if (!is_blank(text)) {
      break;
    }
  }
  if (last == 0) throw InputError("there is no maze in it");
  const std::string_view last_row = trim(lines[last - 1].text);

  Body body{lines, std::nullopt};
  for (std::size_t i = 0; i + 1 < last; ++i) {
    const std::string_view text = trim(lines[i].text);
    if (is_blank(text)) continue;
    if (const auto size = body.size ? std::nullopt : size_line(lines[i], last_row)) {
      body.size = size;
    } else if (!is_title(text, last_row)) {
      break;
    }
    body.lines = lines.subspan(i + 1);
  }
  return body;
}

}  // namespace mazemark::formats
