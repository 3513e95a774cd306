#include "id_list.hpp"

#include <algorithm>
#include <unordered_set>

#include "mazemark/inputs.hpp"
#include "mazemark/lines.hpp"

namespace mazemark {
namespace {

/// A spreadsheet or a Python list leaves these around a lone id.
constexpr std::string_view around_ids = " \t\"',;[]";

bool looks_like_id(std::string_view text) {
  if (text.find_first_of(" \t,;") != std::string_view::npos) return false;
  if (text.starts_with(FileId::prefix) || text.starts_with("array:")) return true;
  const auto parts = split(text, "/");
  return parts.size() > 2 && to_whole(split(parts[1], "xX").front());
}

/// Where a table has its columns.
class IdTable {
 public:
  /// The line is a header if it has a column `maze`.
  static std::optional<IdTable> headed_by(std::string_view line) {
    for (const char* separator : {",", ";", "\t", "|"}) {
      IdTable table(separator, line);
      if (table.has("maze")) return table;
    }
    return std::nullopt;
  }

  [[nodiscard]] bool has(std::string_view name) const { return place_of(name) < names_.size(); }
  [[nodiscard]] std::vector<std::string_view> fields_of(std::string_view line) const {
    std::vector<std::string_view> fields;
    bool is_in_quotes = false;
    for (const std::string_view piece : split(line, separator_)) {
      if (is_in_quotes) {
        fields.back() = {fields.back().begin(), piece.end()};
      } else {
        fields.push_back(piece);
      }
      if (std::ranges::count(piece, '"') % 2 == 1) is_in_quotes = !is_in_quotes;
    }
    return fields;
  }
  /// A spreadsheet may drop the empty fields at a row's end.
  [[nodiscard]] std::string_view field(const std::vector<std::string_view>& fields,
                                       std::string_view name) const {
    const std::size_t place = place_of(name);
    return has(name) && place < fields.size() ? trim(fields[place], " \"") : "";
  }

 private:
  IdTable(const char* separator, std::string_view header) : separator_(separator) {
    for (const std::string_view name : fields_of(header))
      names_.push_back(lower_case(trim(name, around_ids)));
  }
  [[nodiscard]] std::size_t place_of(std::string_view name) const {
    return std::ranges::find(names_, name) - names_.begin();
  }

  const char* separator_;
  std::vector<std::string> names_;
};

std::vector<Line> filled_lines(std::string_view bytes) {
  std::vector<Line> lines = lines_of(bytes);
  std::erase_if(lines, [](const Line& line) { return trim(line.text, around_ids).empty(); });
  return lines;
}

/// Gives the table, if there is one, and drops its header and all above that.
std::optional<IdTable> take_header(std::span<const Line>& lines) {
  constexpr std::size_t most_titles = 20;
  for (std::size_t i = 0; i + 1 < lines.size() && i < most_titles; ++i) {
    auto table = IdTable::headed_by(lines[i].text);
    if (table && looks_like_id(table->field(table->fields_of(lines[i + 1].text), "maze"))) {
      lines = lines.subspan(i + 1);
      return table;
    }
  }
  return std::nullopt;
}

bool holds_id(const Line& line) { return looks_like_id(trim(line.text, around_ids)); }

bool is_comment(const Line& line) {
  return line.text.starts_with("# ") &&
         std::ranges::any_of(line.text, [](char c) { return c >= 'a' && c <= 'z'; });
}

void read_rows(const IdTable& table, std::span<const Line> lines, std::vector<ListedId>& ids,
               std::size_t& line_number) {
  std::unordered_set<std::string> seen;
  for (const Line& line : lines) {
    line_number = line.number;
    const auto fields = table.fields_of(line.text);
    const auto field = [&](std::string_view name) { return table.field(fields, name); };
    const std::string_view id = field("maze");
    if (lower_case(id) == "maze" || is_comment(line)) continue;
    if (!seen.insert(fmt::format("{} {} {}", id, field("moves"), field("rules"))).second) continue;
    ids.push_back({line.number, parse_origin(id), rules_in(id), parse_filter(field("filter")),
                   lower_case(field("checksum"))});
    // A spreadsheet may have written 4 as 4.0.
    if (table.has("moves"))
      ids.back().moves = parse_rules(split(field("moves"), ".,").front(), field("rules"));
  }
}

void read_lone_ids(std::span<const Line> lines, std::vector<ListedId>& ids,
                   std::size_t& line_number) {
  std::unordered_set<std::string_view> seen;
  for (const Line& line : lines) {
    line_number = line.number;
    const bool is_title = ids.empty() && line.text.find('/') == std::string_view::npos;
    const std::string_view id = trim(line.text, around_ids);
    if ((holds_id(line) || !(is_title || is_comment(line))) && seen.insert(id).second)
      ids.push_back({line.number, parse_origin(id), rules_in(id)});
  }
}

}  // namespace

bool is_id_list(std::string_view bytes) {
  // This holds two rows of the largest evolved mazes.
  constexpr std::size_t sample_bytes = 1U << 16U;
  const std::string_view sample = bytes.substr(0, sample_bytes);
  if (sample.find_first_of("/:") == std::string_view::npos ||
      sample.find('\0') != std::string_view::npos)
    return false;
  std::vector<Line> lines = filled_lines(sample);
  std::erase_if(lines, is_comment);
  std::span<const Line> rows = lines;
  // A maze can have its id as a title, but then most lines are not ids.
  const auto ids = static_cast<std::size_t>(std::ranges::count_if(lines, holds_id));
  return take_header(rows) || 2 * ids > lines.size() ||
         (2 * ids == lines.size() && ids > 0 && holds_id(lines.back()));
}

std::vector<ListedId> read_id_list(std::string_view bytes) {
  const std::vector<Line> all = filled_lines(bytes);
  std::span<const Line> lines = all;
  std::vector<ListedId> ids;
  std::size_t line_number = 0;
  try {
    if (const auto table = take_header(lines)) {
      read_rows(*table, lines, ids, line_number);
    } else {
      read_lone_ids(lines, ids, line_number);
    }
  } catch (const InputError& error) {
    throw error.in(fmt::format("line {}", line_number));
  }
  return ids;
}

}  // namespace mazemark
