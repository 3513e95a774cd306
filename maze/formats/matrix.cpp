// 0/1 matrices, with any usual separator or none.
#include <algorithm>

#include "mazemark/text.hpp"
#include "readers.hpp"

namespace mazemark {
namespace formats {
namespace {

char cell_of(std::string_view field, std::size_t line) {
  if (field == "0" || field == "1") return field[0];
  if (field.size() == 1 && (is_start_letter(field[0]) || is_goal_letter(field[0]))) return field[0];
  if (field.empty()) fail(line, "a cell is empty; every cell must be 0 or 1");
  std::string spelling = lower_case(field);
  std::ranges::replace(spelling, ',', '.');
  // "01" is two cells run together, not the number one.
  const bool is_decimal = spelling.find_first_of(".e") != std::string::npos;
  if (spelling == "false" || (is_decimal && to_real(spelling) == 0.0)) return '0';
  if (spelling == "true" || (is_decimal && to_real(spelling) == 1.0)) return '1';
  fail(line, "unknown value '{}'; every cell must be 0 or 1", excerpt(field));
}

std::vector<std::string_view> fields_of(std::string_view text) {
  text = trim(text, " \t,;|\"'");
  // The comma comes last: beside another separator it is a decimal comma.
  for (const std::string_view separator : {";", "|", "\t", ","}) {
    if (separator == "\t" && text.find(",\t") != std::string_view::npos) continue;
    if (text.find(separator) == std::string_view::npos) continue;
    return separator == "\t" ? words(text) : split(text, separator);
  }
  return words(text);
}

/// The row as `0`, `1` and marks.
Row digits_of(std::size_t line, std::string_view text) {
  Row row{line, ""};
  const auto fields = fields_of(text);
  const bool run_together = fields.size() == 1 &&
                            fields[0].find_first_of(".Uu") == std::string_view::npos &&
                            lower_case(fields[0]) != "false";
  if (run_together) {
    for (const char& symbol : fields[0]) row.cells += cell_of({&symbol, 1}, line);
  } else {
    for (const std::string_view field : fields) row.cells += cell_of(trim(field, " \t\"'"), line);
  }
  return row;
}

/// Walled corners in a border with many gaps suggest that 1 means open.
bool might_be_inverted(const Grid& grid) {
  const Cell last{grid.height() - 1, grid.width() - 1};
  if (grid.is_open({0, 0}) || grid.is_open(last)) return false;
  int gaps = 0;
  for (int row = 0; row <= last.row; ++row) {
    const int stride = row == 0 || row == last.row ? 1 : std::max(1, last.col);
    for (int col = 0; col <= last.col; col += stride) gaps += grid.is_open({row, col}) ? 1 : 0;
  }
  return gaps > 2;
}

Sketch sketch_digits(std::vector<Row> rows, const std::optional<SizeLine>& size,
                     const ReadOptions& options) {
  const char wall = options.wall == 0 ? '0' : '1';
  for (Row& row : rows) {
    for (char& symbol : row.cells) {
      if (symbol == '0' || symbol == '1') symbol = symbol == wall ? '#' : '.';
    }
  }
  Sketch sketch = sketch_of(rows);
  if (size) size->require_fit(sketch.grid.size());
  if (!options.wall && !options.start && might_be_inverted(sketch.grid)) {
    throw InputError(
        "line {}: the matrix is ambiguous: both corners are 1 and the border has gaps, "
        "so 1 may mean open",
        rows[0].line)
        .advising("say which digit is the wall with {} or {}", {{"wall", "0"}, {"wall", "1"}});
  }
  return sketch;
}

/// A flat initialiser is cut into rows by its declaration, wherever its lines break.
std::vector<Row> reshaped(const std::vector<Row>& rows, std::size_t width) {
  std::vector<Row> result;
  for (const Row& row : rows) {
    for (const char symbol : row.cells) {
      if (result.empty() || result.back().cells.size() == width) result.push_back({row.line, ""});
      result.back().cells += symbol;
    }
  }
  return result;
}

}  // namespace

bool is_matrix(const Body& body) {
  std::int64_t digits_over_drawing = 0;
  for (const Line& line : body.lines) {
    const std::string start = lower_case(trim(line.text, " \t\"").substr(0, 5));
    if (start.starts_with("true") || start == "false") return true;
    for (const char symbol : line.text) {
      if (symbol == '0' || symbol == '1') digits_over_drawing += 2;  // "0.0" must outweigh its dot
      if (symbol == '#' || symbol == '%' || symbol == '*' || symbol == '.') --digits_over_drawing;
    }
  }
  return digits_over_drawing > 0;
}

Sketch read_matrix(const Body& body, const ReadOptions& options) {
  std::vector<Row> rows;
  for (const Line& line : body.lines) {
    if (!is_blank(line.text)) rows.push_back(digits_of(line.number, line.text));
  }
  return sketch_digits(std::move(rows), body.size, options);
}

Sketch read_literal(const Literal& literal, const ReadOptions& options) {
  std::vector<Row> rows;
  rows.reserve(literal.rows.size());
  for (const Row& row : literal.rows) rows.push_back(digits_of(row.line, row.cells));
  if (literal.is_flat && literal.size) rows = reshaped(rows, literal.size->second);
  return sketch_digits(std::move(rows), literal.size, options);
}

}  // namespace formats

std::string write_matrix(const Grid& grid) {
  std::string text;
  text.reserve(2 * grid.size().cells());
  for (int row = 0; row < grid.height(); ++row) {
    for (int col = 0; col < grid.width(); ++col) {
      text += grid.is_open({row, col}) ? '0' : '1';
      text += col + 1 < grid.width() ? ',' : '\n';
    }
  }
  return text;
}

}  // namespace mazemark
