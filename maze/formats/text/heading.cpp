#include "heading.hpp"

#include <algorithm>
#include <cctype>
#include <set>

#include "fields.hpp"
#include "mazemark/text.hpp"

namespace mazemark::formats {
namespace {

constexpr std::string_view field_separators = " \t,;\"";
constexpr std::string_view digits = "0123456789";

enum class Role : std::uint8_t { blank, rule, title, numbers, row };

/// Three or more different letters in a row. Marks alone never make one.
bool has_word(std::string_view text) {
  // Signs, blocks, box drawing and emoji are no letters. All other scripts count as letters.
  const auto is_letter = [](std::string_view character) {
    const char32_t code = first_code_point(character);
    if (code < U'\u00C0') return code <= 'z' && std::isalpha(static_cast<int>(code)) != 0;
    return code < U'\u2000' || (code >= U'\u3000' && code < U'\uF000');
  };
  const auto characters = characters_of(text.substr(0, 400));
  for (auto first = characters.begin(); first != characters.end();) {
    const auto end = std::find_if_not(first, characters.end(), is_letter);
    const std::size_t fewest = first->size() == 3 ? 2 : 3;  // East Asian words are short.
    const auto is_cell = [](std::string_view letter) {
      return std::string_view("XWOSG").find(letter) != npos;
    };
    if (std::set(first, end).size() >= fewest && !std::all_of(first, end, is_cell) &&
        !number_in({first->begin(), end[-1].end()}))
      return true;
    first = end == characters.end() ? end : end + 1;
  }
  return false;
}

bool is_rule(std::string_view text) { return text.size() >= 3 && trim(text, "=-_~").empty(); }

/// A date, a spreadsheet's column letters, or a short word or an arrow that points at a door.
bool is_label(std::string_view text) {
  std::string shape = lower_case(text.substr(0, 11));
  std::ranges::replace_if(
      shape, [](char c) { return c >= '0' && c <= '9'; }, '9');
  std::ranges::replace(shape, ';', ',');
  const std::set<std::string_view> labels{"9999-99-99", "99.99.9999", "99/99/9999", "in",
                                          "↓",          "↑",          "v",          "^"};
  return labels.contains(shape) || trim(shape, ",").starts_with("a,b,c,d");
}

bool is_numbers(std::string_view text) {
  // A spreadsheet's row may have empty cells between its numbers.
  const std::string_view inner = trim(text, field_separators);
  if (inner.find(",,") != npos || inner.find(";;") != npos) return false;
  constexpr std::size_t most_numbers = 8;
  // No size or coordinate begins with two zeros.
  return text.size() < 100 && !text.starts_with("00") &&
         text.find_first_not_of("0123456789 \t,;\"xX()-") == npos && !numbers_in(text).empty() &&
         numbers_in(text).size() <= most_numbers;
}

/// Lines of one maze have the same shape: so many fields, or so many characters in one field.
std::pair<std::size_t, bool> shape_of(std::string_view text) {
  const auto fields = words(text, text.find(';') == npos ? " \t,;\"|" : " \t;\"|");
  return fields.size() == 1 ? std::pair(characters_of(fields[0]).size(), false)
                            : std::pair(fields.size(), true);
}

/// Rows of letters may spell words, but titles do not come in blocks of one width.
bool is_in_block_of_words(Lines lines, std::size_t index) {
  const std::string_view text = trim(lines[index].text);
  const auto is_alike = [&](std::size_t other) {
    return other < lines.size() && has_word(lines[other].text) &&
           shape_of(trim(lines[other].text)) == std::pair(text.size(), false);
  };
  return is_alike(index) && (is_alike(index - 1) || is_alike(index + 1));
}

/// What the lines that could be rows have in common.
class RowProfile {
 public:
  RowProfile(Lines lines, std::string_view known_symbols)
      : symbols_(known_symbols.begin(), known_symbols.end()) {
    constexpr std::size_t most_sampled = 200;
    std::map<std::pair<std::size_t, bool>, std::size_t> shapes;
    auto lines_of_numbers = shapes;
    bool has_only_numbers = true;
    // Small mazes are sampled whole.
    for (std::size_t i = 0; i < lines.size(); i += lines.size() / most_sampled + 1) {
      const std::string_view text = trim(lines[i].text);
      if (is_blank(text) || (is_caption(text) && !is_in_block_of_words(lines, i))) continue;
      shapes[shape_of(text)] += shape_of(text).first;
      if (is_numbers(text)) {
        ++lines_of_numbers[shape_of(text)];
        continue;
      }
      has_only_numbers = false;
      widest_ = std::max(widest_, text.size());
      symbols_.insert(text.begin(), text.end());
    }
    if (has_only_numbers) symbols_.insert({'0', '1'});
    if (!shapes.empty())
      shape_ = std::ranges::max_element(shapes, {}, [](const auto& s) {
                 return std::pair(s.second, s.first);
               })->first;
    has_digits_ = symbols_.contains('0') || symbols_.contains('1') || lines_of_numbers[shape_] > 1;
  }

  [[nodiscard]] Role role_of(std::string_view line) const {
    const std::string_view text = trim(line);
    if (is_blank(text)) return Role::blank;
    if (text.starts_with("```")) return Role::rule;
    if (is_rule(text))
      return symbols_.contains(text[0]) || symbols_.contains('|') ? Role::row : Role::rule;
    if (is_label(text)) return Role::title;
    if (is_numbers(text)) return is_row_of_numbers(text) ? Role::row : Role::numbers;
    // A row with a typo in it must be an error, not a title that is skipped in silence.
    return !looks_like_row(text) && has_word(text) ? Role::title : Role::row;
  }

 private:
  [[nodiscard]] bool is_row_of_numbers(std::string_view text) const {
    // With blanks for floor, a row of a few walls looks like a few numbers.
    const auto is_usual = [&](char c) { return symbols_.contains(c); };
    if (symbols_.contains(' ') && text.find("  ") != npos && 2 * text.size() > widest_ &&
        std::ranges::all_of(text, is_usual)) {
      return true;
    }
    const auto [cells, has_fields] = shape_of(text);
    if (!has_digits_ || has_fields != shape_.second) return false;
    // Column numbers are the business of fields_of, and a short run of 0s and 1s is a ragged row.
    const bool is_binary = text.find_first_of("23456789") == npos;
    const auto numbers = numbers_in(text);
    const bool counts_up = cells + 1 == shape_.first && numbers[0] <= 1 &&
                           numbers.back() + 1 == numbers[0] + cells && !is_binary;
    return cells == shape_.first || counts_up || (!has_fields && is_binary && cells > 2) ||
           (text.starts_with(',') && cells + 1 == shape_.first);
  }

  [[nodiscard]] bool looks_like_row(std::string_view text) const {
    const auto is_usual = [&](std::string_view field) {
      return field.size() == 1 && symbols_.contains(field[0]);
    };
    const auto fields = words(text, field_separators);
    const auto cells = static_cast<std::size_t>(std::ranges::count_if(fields, is_usual));
    const bool has_as_many_fields = std::ranges::any_of(cell_separators, [&](char separator) {
      return cut(text, separator).size() == shape_.first;
    });
    if (shape_.second && has_as_many_fields &&
        (cells > 0 || std::set(fields.begin(), fields.end()).size() < fields.size()))
      return true;
    if (shape_.second && fields.size() >= shape_.first && fields.size() <= shape_.first + 1 &&
        2 * cells > fields.size())
      return true;
    std::size_t usual = 0;
    std::size_t all = 0;
    for (const char c : text.substr(0, 400)) {
      if (field_separators.find(c) != npos) continue;
      ++all;
      usual += symbols_.contains(c) ? 1 : 0;
    }
    const bool is_one_run = !shape_of(text).second;
    return is_one_run && shape_of(text) == shape_ ? 3 * usual >= all : 3 * usual >= 2 * all;
  }

  std::set<char> symbols_;
  bool has_digits_ = false;
  std::size_t widest_ = 0;
  std::pair<std::size_t, bool> shape_{};
};

template <class Predicate>
std::vector<LineRange> runs_of(Lines lines, Predicate is_inside) {
  std::vector<LineRange> runs;
  bool is_running = false;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (is_inside(i) && !is_running) runs.push_back({lines[i].number, lines[i].number});
    is_running = is_inside(i);
    if (is_running) runs.back().last = lines[i].number;
  }
  return runs;
}

/// In a maze two cells wide, a size line has the shape of a row.
void tell_size_from_row(Lines lines, std::vector<Role>& roles) {
  const auto first = std::ranges::find(roles, Role::row);
  if (first == roles.end()) return;
  const std::string_view text = trim(lines[first - roles.begin()].text);
  if (!is_numbers(text) || std::find(roles.begin(), first, Role::numbers) != first) return;
  const auto numbers = numbers_in(text);
  const auto rows = static_cast<std::uint64_t>(std::ranges::count(roles, Role::row) - 1);
  if (numbers.size() == 2 && (SizeLine{0, numbers[0], numbers[1]}.fits(rows, 2) ||
                              (rows == 0 && lines.size() > 2 && numbers[0] > 1)))
    *first = Role::numbers;
}

/// A contest's input may end in a line of one sign that the maze does not use.
void tell_end_marker_from_row(Lines lines, std::vector<Role>& roles) {
  const auto last = std::find(roles.rbegin(), roles.rend(), Role::row);
  if (std::ranges::count(roles, Role::row) < 3) return;
  const Lines others = lines.first(roles.rend() - last - 1);
  const std::string_view sign = trim(lines[others.size()].text);
  const auto uses_it = [&](const Line& line) { return line.text.find(sign) != npos; };
  // Where blanks are floor, the sign could be a row with one wall, unless a solid row comes before
  // it.
  const std::string_view before = others.back().text;
  const bool follows_solid_row =
      trim(before).size() > 2 && before[0] != ' ' && trim(before).find(' ') == npos;
  if (sign.size() == 1 && std::ispunct(static_cast<unsigned char>(sign[0])) != 0 &&
      follows_solid_row && std::ranges::none_of(others, uses_it))
    *last = Role::title;
}

Doubt interruption(const Line& line, const std::vector<LineRange>& runs, bool is_spoilt_row) {
  const auto is_tall = [](LineRange run) { return run.last > run.first; };
  if (std::ranges::count_if(runs, is_tall) > 1 && !is_spoilt_row) return several_mazes(runs);
  return Doubt(
      error_at(line.number, "'{}' is not like the rows around it", excerpt(trim(line.text)))
          .advising("mend it, or name the maze's lines with {}", {{"line"}}));
}

void require_within_limit(SizeLine size) {
  try {
    if (size.first > 0 && size.second > 0) checked_size(size.second, size.first);
  } catch (const InputError& error) {
    fail(size.line, "{}", error.what());
  }
}

}  // namespace

InputError misfit(SizeLine size, const Grid& grid) {
  return error_at(size.line, "the size {} by {} fits neither way: the maze has {} rows of {} cells",
                  size.first, size.second, grid.height(), grid.width());
}

bool is_blank(std::string_view text) { return trim(text, field_separators).empty(); }

bool is_caption(std::string_view text) {
  return text.starts_with("```") || is_rule(text) || has_word(text) || is_label(text);
}

std::string_view first_text(Lines lines) {
  const auto first = std::ranges::find_if_not(lines, is_blank, &Line::text);
  return first == lines.end() ? "" : trim(first->text);
}

Lines head_of(Lines lines) { return lines.first(std::min<std::size_t>(lines.size(), 10)); }

std::vector<std::uint64_t> numbers_in(std::string_view text) {
  std::vector<std::uint64_t> numbers;
  for (std::size_t at = 0; (at = text.find_first_of(digits, at)) != npos;) {
    const std::size_t end = std::min(text.find_first_not_of(digits, at), text.size());
    numbers.push_back(to_whole(text.substr(at, end - at)).value_or(UINT64_MAX));
    at = end;
  }
  return numbers;
}

std::optional<SizeLine> Body::size() const {
  std::vector<std::uint64_t> numbers;
  for (const Line& line : numbers_above)
    std::ranges::copy(numbers_in(line.text), std::back_inserter(numbers));
  // Four numbers are two endpoints.
  if (numbers.size() != 2 && numbers.size() != 6) return std::nullopt;
  return SizeLine{numbers_above[0].number, numbers[0], numbers[1]};
}

std::vector<LineRange> Body::blocks() const {
  return runs_of(lines, [&](std::size_t i) { return !is_blank(lines[i].text); });
}

Body body_of(Lines lines, std::string_view known_symbols) {
  const RowProfile profile(lines, known_symbols);
  std::vector<Role> roles(lines.size());
  std::ranges::transform(lines, roles.begin(),
                         [&](const Line& line) { return profile.role_of(line.text); });
  tell_size_from_row(lines, roles);
  tell_end_marker_from_row(lines, roles);
  const auto runs = runs_of(lines, [&](std::size_t i) { return roles[i] == Role::row; });
  const auto rows = std::ranges::count(roles, Role::row);
  const auto titles = std::ranges::count(roles, Role::title);
  if (rows == 0) throw InputError("there is no maze in it");
  if (titles > rows && titles > 1) {
    throw InputError("most of it is words, not the rows of a maze")
        .advising("if there is a maze in it, name its lines with {}", {{"line"}});
  }

  Body body;
  std::size_t begin = 0;
  std::size_t end = lines.size();
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (roles[i] == Role::row || roles[i] == Role::blank) continue;
    const bool is_above = lines[i].number < runs.front().first;
    if (!is_above && lines[i].number < runs.back().last) {
      // A lone line of numbers amid rows is a spoilt row, unless such a line heads the file too.
      const bool is_spoilt_row = roles[i] == Role::numbers && begin == 0 &&
                                 roles[i - 1] == Role::row && roles[i + 1] == Role::row;
      throw interruption(lines[i], runs, is_spoilt_row);
    }
    if (is_above) begin = i + 1;
    if (!is_above) end = std::min(end, i);
    if (roles[i] == Role::title) body.titles.push_back(lines[i]);
    if (roles[i] == Role::numbers)
      (is_above ? body.numbers_above : body.numbers_below).push_back(lines[i]);
  }
  body.lines = lines.subspan(begin, end - begin);
  if (const auto size = body.size()) require_within_limit(*size);
  return body;
}

}  // namespace mazemark::formats
