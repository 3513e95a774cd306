#include "fields.hpp"

#include <algorithm>

#include "cost_legend.hpp"
#include "heading.hpp"
#include "mazemark/text.hpp"
#include "symbols.hpp"

namespace mazemark::formats {
namespace {

constexpr std::size_t lines_sampled = 40;

std::string_view bare(std::string_view field) {
  field = trim(field, " \t");
  const bool is_quoted =
      field.size() >= 2 && field.front() == field.back() && (field[0] == '"' || field[0] == '\'');
  return is_quoted ? trim(field.substr(1, field.size() - 2), " ") : field;
}

bool is_cell(std::string_view field) {
  return characters_of(field).size() <= 1 || number_in(field);
}

/// In "# #  #" the blanks are floor. They are only spacing where something else can be the floor.
bool has_floor_beside_blanks(const Texts& sample) {
  std::map<std::string_view, int> counts;
  for (const std::string_view text : sample) {
    for (const std::string_view field : cut(text, ' ')) ++counts[field];
  }
  const auto is_frequent = [](const auto& entry) {
    return entry.second > 1 && mark_of(entry.first[0]) == 0;
  };
  const auto is_floor = [](const auto& entry) {
    return entry.first == "." || number_in(entry.first) == "0" ||
           (entry.second > 1 && is_floor_symbol(entry.first));
  };
  counts.erase("");
  return std::ranges::count_if(counts, is_frequent) > 1 || std::ranges::any_of(counts, is_floor);
}

/// A stretch of wall such as "####" shows that cells have nothing between them.
bool has_stretch_of_wall(std::string_view text) {
  return std::ranges::any_of(cut(text, ' '), [](std::string_view field) {
    const Texts cells = characters_of(field);
    return cells.size() > 2 && cells[0] != "1" && is_wall_symbol(cells[0]) &&
           std::ranges::count(cells, cells[0]) == std::ssize(cells);
  });
}

bool are_spaced(const Texts& sample) {
  if (std::ranges::any_of(sample, has_stretch_of_wall)) return false;
  const std::size_t width = cut(sample[0], ' ').size();
  const auto has_width = [&](std::string_view text) { return cut(text, ' ').size() == width; };
  const bool is_even = std::ranges::all_of(sample, has_width);
  const auto fits = [&](std::string_view text) {
    return std::ranges::all_of(cut(text, ' '), [&](std::string_view field) {
      // Digits that run together are cells, unless they stand in even columns.
      const bool is_run =
          field.size() > 1 && field.find_first_not_of("0123456789") == std::string_view::npos;
      return is_cell(field) && (!is_run || (is_even && width > 1));
    });
  };
  return 4 * std::ranges::count_if(sample, fits) >= 3 * std::ssize(sample) &&
         has_floor_beside_blanks(sample);
}

bool is_cut_by(std::string_view text, char separator) {
  const Texts fields = cut(text, separator);
  const auto filled = std::ranges::count_if(fields, [](auto field) { return !field.empty(); });
  // Bars with blanks between them are a drawing, and one long field is a row with separators after
  // it.
  if (separator == '|' && filled < std::ssize(fields)) return false;
  const auto is_long = [](std::string_view field) { return characters_of(field).size() > 1; };
  if (filled == 0 || (filled == 1 && std::ranges::any_of(fields, is_long))) return false;
  return fields.size() > 1 && 4 * std::ranges::count_if(fields, is_cell) >= 3 * std::ssize(fields);
}

std::optional<char> separator_of(Lines lines) {
  Texts sample;
  for (std::size_t i = 0; i < lines.size(); i += lines.size() / lines_sampled + 1) {
    if (!is_blank(lines[i].text)) sample.push_back(lines[i].text);
  }
  if (sample.empty()) return std::nullopt;
  for (const char separator : cell_separators) {
    const auto is_cut = [&](std::string_view text) { return is_cut_by(text, separator); };
    if (2 * std::ranges::count_if(sample, is_cut) > std::ssize(sample)) return separator;
  }
  return are_spaced(sample) ? std::optional(' ') : std::nullopt;
}

/// Returns how many lines go, and how many fields of each other line.
std::pair<std::size_t, std::size_t> numbering_of(Lines lines, char separator) {
  // With fewer, 0 1 2 could be a floor, a wall and a start.
  constexpr std::size_t fewest_numbers = 4;
  const auto first = std::ranges::find_if_not(lines, is_blank, &Line::text);
  if (first + 1 == lines.end()) return {0, 0};
  Texts top = cut(first->text, separator);
  const bool has_corner =
      top.size() > 1 && !to_whole(top[0]) && (top[0].empty() || top[0].size() > 2);
  if (has_corner) top.erase(top.begin());
  const bool is_narrow = top.size() + 1 == cut(first[1].text, separator).size();
  const bool has_header = counts_up(top) && top.size() >= (is_narrow ? 2 : fewest_numbers);

  Texts side;
  for (const Line& line : Lines(first + (has_header ? 1 : 0), lines.end())) {
    if (is_blank(line.text)) continue;
    const std::string_view text = trim(line.text);
    side.push_back(
        bare(text.substr(0, separator == ' ' ? text.find_first_of(" \t") : text.find(separator))));
  }
  const bool has_index =
      counts_up(side) && (has_header ? is_narrow : side.size() >= fewest_numbers);
  const bool is_header_sure = has_header && (has_index || top.size() >= fewest_numbers);
  return {is_header_sure ? first - lines.begin() + 1 : 0, has_index ? 1 : 0};
}

/// Where floor is always typed as a blank, a last field with less in it than that is no cell.
std::size_t shortest_floor_in(Lines lines, char separator) {
  if (separator == ' ' || separator == '|') return 0;
  const std::string blanks{' ', '"', separator};
  std::size_t shortest = npos;
  for (const Line& line : lines) {
    for (const std::string_view field : split(trim(line.text, blanks), {&separator, 1})) {
      if (bare(field).empty() && !is_blank(line.text)) shortest = std::min(shortest, field.size());
    }
  }
  return shortest == npos ? 0 : shortest;
}

char code_of(std::string_view field, std::size_t line, Alphabet& alphabet) {
  if (field.size() <= 1) return field.empty() ? ' ' : alphabet.code_of(field);
  if (const auto number = number_in(field)) return alphabet.code_of(*number);
  if (const auto characters = characters_of(field); characters.size() == 1)
    return alphabet.code_of(characters[0]);
  if (cost_in(field))
    throw Doubt(error_at(line, "'{}' is neither wall nor floor", excerpt(field)), {as_costs});
  fail(line, "unknown value '{}'; a cell is one character or a number", excerpt(field));
}

}  // namespace

Texts cut(std::string_view text, char separator) {
  if (separator == '|') text = trim(trim(text), "|");
  Texts fields = separator == ' ' ? words(trim(text, " \t\",;")) : split(text, {&separator, 1});
  for (std::string_view& field : fields) field = bare(field);
  return fields;
}

bool counts_up(const Texts& fields) {
  const auto first = fields.empty() ? std::nullopt : to_whole(fields[0]);
  for (std::size_t i = 0; first && i < fields.size(); ++i) {
    if (to_whole(fields[i]) != *first + i) return false;
  }
  return first && *first <= 1;
}

std::optional<std::string> number_in(std::string_view field) {
  // "01" is two cells run together, not the number one.
  if (field.size() > 1 && field[0] == '0' && to_whole(field)) return std::nullopt;
  std::string spelling = lower_case(field.substr(0, 40));
  std::ranges::replace(spelling, ',', '.');
  if (spelling == "true" || spelling == "false") return spelling == "true" ? "1" : "0";
  const auto value = field.size() > 40 ? std::nullopt : to_real(spelling);
  return value ? std::optional(fmt::format("{}", *value)) : std::nullopt;
}

Fields fields_of(Lines lines) {
  Fields fields;
  auto& [rows, alphabet] = fields.table;
  const auto separator = separator_of(lines);
  if (!separator) {
    for (const Line& line : lines) {
      // A spreadsheet or a program may have put quotes round a row, and separators after it.
      std::string_view text = trim(line.text, "\",;");
      if (const std::string_view inner = trim(text); inner.size() > 1 && inner.starts_with('"'))
        text = trim(inner, "\",;");
      rows.push_back(
          {line.number, alphabet.codes_of(text.substr(0, text.find_last_not_of('\t') + 1))});
    }
    return fields;
  }

  fields.is_separated = *separator != ' ';
  const auto [header_lines, index_fields] = numbering_of(lines, *separator);
  if (header_lines > 0) fields.notes.emplace_back("passed over the column numbers");
  if (index_fields > 0) fields.notes.emplace_back("passed over the row numbers");
  const std::size_t shortest_floor = shortest_floor_in(lines.subspan(header_lines), *separator);
  fields.spells_floor = shortest_floor > 0;
  for (const Line& line : lines.subspan(header_lines)) {
    Row& row = rows.emplace_back(Row{line.number, ""});
    std::string_view text = line.text;
    for (std::size_t last = 0; (last = text.rfind(*separator)) != npos &&
                               text.size() - last <= shortest_floor && is_blank(text.substr(last));)
      text = text.substr(0, last);
    const Texts texts = trim(text).empty() && *separator != '\t' ? Texts{} : cut(text, *separator);
    for (const std::string_view field :
         std::span(texts).subspan(std::min(index_fields, texts.size()))) {
      row.cells += code_of(field, line.number, alphabet);
    }
  }
  return fields;
}

}  // namespace mazemark::formats
