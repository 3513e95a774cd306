// Finds a maze in source code or JSON: a C initialiser, a list of lists or of strings, or a printed
// NumPy array.
#include <algorithm>
#include <cctype>
#include <functional>

#include "cost_legend.hpp"
#include "cost_rows.hpp"
#include "fields.hpp"
#include "legend.hpp"
#include "mazemark/text.hpp"
#include "readers.hpp"

namespace mazemark::formats {
namespace {

struct Token {
  /// This is a bracket, or `v` for a bare value, or `s` for a string.
  char kind;
  std::size_t line;
  std::string_view text;
};
using Tokens = std::span<const Token>;

bool opens(char kind) { return kind == '[' || kind == '{' || kind == '('; }
bool closes(char kind) { return kind == ']' || kind == '}' || kind == ')'; }

/// Takes the next token off a line. Separators and comments give none.
std::optional<Token> next_token(std::string_view& rest, std::size_t line, bool& is_in_comment) {
  const auto take = [&](std::size_t length) {
    const std::string_view taken = rest.substr(0, length);
    rest.remove_prefix(taken.size());
    return taken;
  };
  if (is_in_comment || rest.starts_with("/*")) {
    const std::size_t end = rest.find("*/", is_in_comment ? 0 : 2);
    is_in_comment = end == npos;
    take(is_in_comment ? npos : end + 2);
  } else if (rest.starts_with("//") || rest.starts_with('#')) {
    take(npos);
  } else if (const char c = rest[0]; opens(c) || closes(c)) {
    return Token{c, line, take(1)};
  } else if (const std::size_t end = c == '"' || c == '\'' ? rest.find(c, 1) : npos; end != npos) {
    return Token{'s', line, take(end + 1).substr(1, end - 1)};
  } else if (const std::size_t length = rest.find_first_of(" \t,;[]{}()\"'#", 0); length > 0) {
    return Token{'v', line, take(std::min(length, rest.substr(0, length).find('/', 1)))};
  } else {
    take(1);
  }
  return std::nullopt;
}

std::vector<Token> tokens_of(Lines lines) {
  std::vector<Token> tokens;
  bool is_in_comment = false;
  for (const Line& line : lines) {
    for (std::string_view rest = line.text; !rest.empty();) {
      if (const auto token = next_token(rest, line.number, is_in_comment)) tokens.push_back(*token);
    }
  }
  return tokens;
}

/// Code spells infinity as `np.inf`, `math.inf` or `Infinity`.
std::string_view without_module(std::string_view text) {
  return text.ends_with(".inf") ? text.substr(text.size() - 3) : text;
}

bool is_value(const Token& token, bool has_costs) {
  if (has_costs && token.kind == 'v' && cost_in(without_module(token.text))) return true;
  if (token.kind == 'v' && token.text == ":") return false;
  return token.kind == 's' ||
         (token.kind == 'v' && (characters_of(token.text).size() == 1 || number_in(token.text)));
}

/// Whether it is a string of several cells.
bool is_run(const Token& token) {
  return token.kind == 's' && characters_of(token.text).size() > 1;
}

/// Innermost lists that follow each other, with nothing between them.
struct Candidate {
  std::vector<Tokens> lists;
  /// The `[ROWS][COLS]` of a declaration stands just before them.
  std::optional<SizeLine> size{};

  [[nodiscard]] LineRange lines() const {
    return {lists.front().front().line, lists.back().back().line};
  }
};

std::vector<Candidate> candidates_in(Tokens tokens, bool has_costs) {
  std::vector<Candidate> candidates;
  const Token* last_end = nullptr;
  for (const Token* at = tokens.data(); at != tokens.data() + tokens.size(); ++at) {
    if (!opens(at->kind)) continue;
    const Token* end =
        std::find_if_not(at + 1, tokens.data() + tokens.size(),
                         [&](const Token& token) { return is_value(token, has_costs); });
    if (end == tokens.data() + tokens.size() && end - at > 2)
      fail(at->line, "the bracket that opens the matrix is never closed");
    if (end == at + 1 || end == tokens.data() + tokens.size() || !closes(end->kind)) continue;
    // Each row may be an object of its own, as in {"row": [...]}, {"row": [...]}.
    const bool is_next_object = last_end != nullptr && at - last_end == 4 &&
                                last_end[0].kind == '}' && last_end[1].kind == '{';
    if (at != last_end && !is_next_object) candidates.emplace_back();
    candidates.back().lists.emplace_back(at + 1, end);
    last_end = end + 1;
    at = end;
  }
  for (std::size_t i = 1; i < candidates.size(); ++i) {
    const auto& before = candidates[i - 1].lists;
    const bool is_adjacent = candidates[i].lists[0].data() - &before.back().back() <= 5;
    if (before.size() != 2 || before[0].size() != 1 || before[1].size() != 1 || !is_adjacent)
      continue;
    const auto rows = to_whole(before[0][0].text);
    const auto cols = to_whole(before[1][0].text);
    if (rows && cols) candidates[i].size = SizeLine{before[0][0].line, *rows, *cols};
  }
  return candidates;
}

/// Calls `take(token, starts_row)` for each value.
template <class Take>
void for_each_value(const Candidate& candidate, Take take) {
  const bool is_flat = candidate.lists.size() == 1;
  std::size_t row_line = 0;
  std::size_t row_cells = 0;
  for (const Tokens list : candidate.lists) {
    for (const Token& token : list) {
      // A flat list is cut into rows by its strings, its declaration or else its lines.
      const bool starts_row =
          &token == list.data() ||
          (is_flat && (is_run(token) || (candidate.size ? row_cells == candidate.size->second
                                                        : row_line != token.line)));
      if (starts_row) std::tie(row_line, row_cells) = std::pair(token.line, 0);
      row_cells += is_run(token) ? characters_of(token.text).size() : 1;
      take(token, starts_row);
    }
  }
}

/// A table has too few codes for all costs, so it gets only their places.
Table table_of(const Candidate& candidate, bool has_costs) {
  Table table;
  for_each_value(candidate, [&](const Token& token, bool starts_row) {
    if (starts_row) table.rows.push_back({token.line, ""});
    std::string& cells = table.rows.back().cells;
    if (has_costs) {
      cells.append(is_run(token) ? token.text.size() : 1, '.');
    } else if (const auto number = is_run(token) ? std::nullopt : number_in(token.text)) {
      cells += table.alphabet.code_of(*number);
    } else {
      cells += table.alphabet.codes_of(token.text);
    }
  });
  return table;
}

Sketch costs_of(const Candidate& candidate, const ReadOptions& options) {
  CostRows costs(options);
  for_each_value(candidate, [&](const Token& token, bool starts_row) {
    if (starts_row) costs.begin_row(token.line);
    if (!is_run(token)) return costs.add(without_module(token.text));
    for (const std::string_view character : characters_of(token.text)) costs.add(character);
  });
  return costs.sketch();
}

std::ptrdiff_t count_symbols(const Table& table) {
  std::array<bool, 256> is_used{};
  for (const Row& row : table.rows) {
    for (const unsigned char code : row.cells) is_used[code] = true;
  }
  return std::ranges::count(is_used, true);
}

/// Code has many small lists, such as the four steps, and narrow ones of coordinates or records.
bool could_be_maze(const Table& table, std::size_t fewest_cells, bool is_only_list) {
  if (table.rows.size() < 2) return false;
  std::size_t cells = 0;
  for (const Row& row : table.rows) cells += row.cells.size();
  const std::size_t width = table.rows[0].cells.size();
  const bool is_narrow = width < (is_only_list && table.rows.size() <= 2 * width ? 3 : 5);
  const bool has_number = to_real(table.alphabet.symbol_of(table.rows[0].cells[0])).has_value();
  const bool are_records = is_narrow && has_number && count_symbols(table) > (width < 3 ? 4 : 5);
  return cells >= fewest_cells && cells > table.rows.size() && !are_records;
}

}  // namespace

std::optional<Sketch> read_literal(Lines lines, const ReadOptions& options) {
  const auto has_bracket = [](const Line& line) {
    return line.text.find('[') != npos || line.text.find('{') != npos;
  };
  if (std::ranges::none_of(lines, has_bracket)) return std::nullopt;
  const std::vector<Token> tokens = tokens_of(lines);
  const auto filled =
      static_cast<std::size_t>(std::ranges::count_if(lines, std::not_fn(is_blank), &Line::text));

  const bool has_costs = options.costs == numbers_as_costs;
  std::vector<std::pair<Candidate, Table>> mazes;
  const std::vector<Candidate> candidates = candidates_in(tokens, has_costs);
  for (const Candidate& candidate : candidates) {
    const LineRange range = candidate.lines();
    const bool is_most_of_file = 2 * (range.last - range.first + 2) >= filled;
    Table table = table_of(candidate, has_costs);
    const bool is_alone = candidate.lists.size() == 1 &&
                          candidate.lists[0].size() + 4 >= tokens.size() && filled == 1;
    const bool has_words = candidate.lists[0][0].text.size() > 1 &&
                           candidate.lists[0][0].kind == 's' && table.rows.size() < 2;
    if (could_be_maze(table, is_most_of_file ? 2 : 9, candidates.size() == 1) ||
        (is_alone && !has_words))
      mazes.emplace_back(candidate, std::move(table));
  }
  if (mazes.empty() && tokens.size() > 3 && opens(tokens[0].kind) &&
      std::ranges::count(tokens, ":", &Token::text) > 0) {
    throw InputError("it is JSON, but has no list of rows with a value for each cell");
  }
  if (mazes.empty()) return std::nullopt;
  // Beside a maze, two pairs are its ends, and a list of many values is something else.
  const auto is_aside = [](const auto& maze) {
    const auto& rows = maze.second.rows;
    return (rows.size() == 2 && rows[0].cells.size() == 2) || count_symbols(maze.second) > 8;
  };
  if (!std::ranges::all_of(mazes, is_aside)) std::erase_if(mazes, is_aside);
  if (mazes.size() > 1) {
    std::vector<LineRange> ranges(mazes.size());
    std::ranges::transform(mazes, ranges.begin(),
                           [](const auto& maze) { return maze.first.lines(); });
    throw several_mazes(ranges);
  }

  auto& [candidate, table] = mazes[0];
  Body around;
  around.is_code = true;
  const LineRange range = candidate.lines();
  // Ends may be stated over several lines, so the text on each side of the maze is taken whole.
  const auto add_text = [&](std::size_t line, auto first, auto end) {
    const std::string_view text(first, end);
    if (std::ranges::count_if(text, [](unsigned char c) { return std::isalpha(c); }) > 2)
      around.titles.push_back({line, text});
  };
  add_text(lines.front().number, lines.front().text.begin(),
           candidate.lists.front().front().text.begin());
  add_text(range.last, candidate.lists.back().back().text.end(), lines.back().text.end());
  Sketch sketch =
      has_costs ? costs_of(candidate, options) : read_table(std::move(table), options, around);
  if (has_costs) apply_statements(around, options, sketch);
  // An array of C strings has room after each row.
  if (const auto& size = candidate.size; size && !is_run(candidate.lists[0][0]) &&
                                         !size->fits(sketch.grid.height(), sketch.grid.width())) {
    throw misfit(*size, sketch.grid);
  }
  return sketch;
}

}  // namespace mazemark::formats
