// Finds a matrix in source code: a C initialiser, a Python list or a printed NumPy array.
#include <algorithm>
#include <cctype>

#include "mazemark/text.hpp"
#include "readers.hpp"

namespace mazemark::formats {
namespace {

constexpr std::size_t npos = std::string_view::npos;

/// The text without comments. Line ends stay, so that lines keep their numbers.
std::string without_comments(Lines lines) {
  std::string code;
  bool in_comment = false;
  for (const Line& line : lines) {
    for (std::string_view rest = line.text; !rest.empty();) {
      if (rest.starts_with(in_comment ? "*/" : "/*")) {
        in_comment = !in_comment;
        rest.remove_prefix(2);
        continue;
      }
      if (!in_comment && (rest.starts_with("//") || rest.starts_with('#'))) break;
      if (!in_comment) code += rest.front();
      rest.remove_prefix(1);
    }
    code += '\n';
  }
  return code;
}

std::size_t line_at(std::string_view code, std::size_t position) {
  return 1 + std::ranges::count(code.substr(0, position), '\n');
}

/// The first bracket that opens on cells, which the `[10]` of a declaration does not.
std::size_t find_opening(std::string_view code, std::size_t from) {
  while ((from = code.find_first_of("[{", from)) != npos) {
    const std::size_t first = code.find_first_not_of("[{( \t\n\"'", from);
    if (first == npos) return npos;
    const std::string_view rest = code.substr(first);
    const auto* end =
        std::ranges::find_if_not(rest, [](unsigned char c) { return std::isalnum(c); });
    const std::string word = lower_case({rest.begin(), end});
    const bool is_subscript =
        trim(code.substr(from, first - from)) == "[" && trim({end, rest.end()}).starts_with(']');
    const bool is_cell = (!word.empty() && trim(word, "01").empty()) || word == "true" ||
                         word == "false" || (word.size() == 1 && is_start_letter(word[0]));
    if (is_cell && !is_subscript) return from;
    from = first;
  }
  return npos;
}

/// The `[ROWS][COLS]` just before the initialiser, if both are numbers.
std::optional<SizeLine> declared_size(std::string_view declaration) {
  const auto parts = words(trim(declaration, " \t\n="), "[] ");
  if (parts.size() < 3 || !trim(declaration, " \t\n=").ends_with(']')) return std::nullopt;
  const auto rows = to_whole(parts[parts.size() - 2]);
  const auto cols = to_whole(parts.back());
  if (!rows || !cols) return std::nullopt;
  return SizeLine{line_at(declaration, declaration.rfind(']')), *rows, *cols};
}

/// Where the brackets balance, unless another bracketed row follows at once.
std::size_t find_closing(std::string_view code, std::size_t opening) {
  std::size_t depth = 0;
  for (std::size_t at = opening; at < code.size(); ++at) {
    if (code[at] == '[' || code[at] == '{') ++depth;
    if ((code[at] != ']' && code[at] != '}') || --depth > 0) continue;
    const std::size_t next = code.find_first_not_of(" \t\n,", at + 1);
    if (next == npos || code[next] != code[opening]) return at;
  }
  fail(line_at(code, opening), "the bracket that opens the matrix is never closed");
}

}  // namespace

std::optional<Literal> find_literal(Lines lines) {
  const auto has_bracket = [](const Line& line) {
    return line.text.find('[') != npos || line.text.find('{') != npos;
  };
  if (std::ranges::none_of(lines, has_bracket)) return std::nullopt;

  const std::string text = without_comments(lines);
  const std::string_view code = text;
  const std::size_t opening = find_opening(code, 0);
  if (opening == npos) return std::nullopt;
  const std::size_t closing = find_closing(code, opening);
  if (const std::size_t second = find_opening(code, closing); second != npos) {
    fail(line_at(code, second), "a second list follows the first; keep only the maze");
  }

  const std::string_view inside = code.substr(opening + 1, closing - opening - 1);
  Literal literal{{}, inside.find_first_of("[{(") == npos, declared_size(code.substr(0, opening))};
  std::size_t line = line_at(code, opening);
  for (const std::string_view piece : split(inside, literal.is_flat ? "\n" : "[]{}()")) {
    Row row{line, std::string(piece)};
    std::ranges::replace(row.cells, '\n', ' ');
    std::ranges::replace(row.cells, '\t', ' ');
    if (!is_blank(row.cells)) literal.rows.push_back(std::move(row));
    line += literal.is_flat ? 1 : std::ranges::count(piece, '\n');
  }
  return literal;
}

}  // namespace mazemark::formats
