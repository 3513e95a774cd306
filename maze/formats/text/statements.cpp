// The numbers around a maze must each be explained, as its size or as its endpoints.
#include <algorithm>

#include "captions.hpp"
#include "heading.hpp"
#include "mazemark/text.hpp"

namespace mazemark::formats {
namespace {

using Ends = std::pair<std::optional<Cell>, std::optional<Cell>>;

/// Every way to read the coordinates that puts both ends on open cells.
std::vector<Ends> readings_of(const Stated& stated, const Sketch& sketch) {
  std::vector<Ends> readings;
  for (int base = 0; base <= (stated.counts_from_zero ? 0 : 1); ++base) {
    for (const bool is_column_first : {false, !stated.is_row_first}) {
      const auto cell_of = [&](const Numbers& pair) -> std::optional<Cell> {
        if (pair.empty()) return std::nullopt;
        const auto at = [&](std::size_t i) {
          const int place = static_cast<int>(std::min(pair[i], max_side)) - base;
          return sketch.has_thin_walls ? 2 * place + 1 : place;
        };
        return is_column_first ? Cell{at(1), at(0)} : Cell{at(0), at(1)};
      };
      const Ends ends{cell_of(stated.start), cell_of(stated.goal)};
      const auto is_open = [&](std::optional<Cell> cell) {
        return !cell || sketch.grid.is_open(*cell);
      };
      if (is_open(ends.first) && is_open(ends.second) && std::ranges::count(readings, ends) == 0)
        readings.push_back(ends);
    }
  }
  return readings;
}

Reading with_ends(const Ends& ends, Reading reading = {}) {
  if (ends.first) reading.push_back({"start", setting_of(*ends.first)});
  if (ends.second) reading.push_back({"goal", setting_of(*ends.second)});
  return reading;
}

void take_ends(const Stated& stated, Sketch& sketch) {
  const auto ways = readings_of(stated, sketch);
  constexpr std::string_view cause = "these numbers look like endpoints, but they {}";
  if (ways.empty() && stated.is_unlabelled) return;
  if (ways.empty()) {
    throw error_at(stated.line, cause, "lie on walls or outside the maze")
        .advising("give {} and {}", {{"start"}, {"goal"}});
  }
  if (ways.size() > 1) {
    Doubt doubt(
        error_at(stated.line, cause, "could be row or column first, and count from 0 or 1"));
    for (const Ends& ends : ways) doubt.readings.push_back(with_ends(ends));
    throw Doubt(doubt);
  }
  if (ways[0].first) sketch.start = ways[0].first;
  if (ways[0].second) sketch.goals = {*ways[0].second};
  sketch.marked_by = fmt::format("stated from line {} on", stated.line);
}

/// A lone pair of numbers could be either end, or no end at all.
Doubt unexplained(const Numbers& numbers, std::size_t line, const Sketch& sketch) {
  const Reading rows{{"line", to_string(LineRange{sketch.row_lines[0], sketch.row_lines.back()})}};
  std::vector<Reading> readings;
  if (numbers.size() == 2) {
    const Stated stated = sketch.start ? Stated{line, {}, numbers} : Stated{line, numbers};
    for (const Ends& ends : readings_of(stated, sketch)) readings.push_back(with_ends(ends, rows));
  }
  // Without its ends, a maze would give an answer to another question.
  if (numbers.size() == 1 || (sketch.start && !sketch.goals.empty())) readings = {rows};
  return Doubt(
      error_at(line,
               "these numbers are not a row of {} cells, nor the maze's size, nor two endpoints",
               sketch.grid.width())
          .advising("name the maze's lines with {}, and give any end that they state with {} or {}",
                    {{"line"}, {"start"}, {"goal"}}),
      readings);
}

/// Removes the numbers that state this size, and says whether there were any.
bool take_size(Numbers& numbers, const Sketch& sketch) {
  const std::uint64_t rows = sketch.grid.height();
  const std::uint64_t cols = sketch.grid.width();
  const bool is_carved = rows % 2 == 1 && cols % 2 == 1 && rows > 1 &&
                         (sketch.has_thin_walls || !sketch.grid.is_open({0, 0}));
  // A contest's input may begin with its count of mazes.
  for (const std::size_t first : {0, 1}) {
    if (numbers.size() <= first || (first == 1 && numbers[0] != 1)) break;
    for (const std::size_t count : {2, 1}) {
      if (numbers.size() < first + count) continue;
      const SizeLine size{0, numbers[first], numbers[first + count - 1]};
      const bool is_height = count == 1 && size.first == rows && numbers.size() % 2 == 1;
      if (size.fits(rows, cols) || (is_carved && size.fits(rows / 2, cols / 2)) || is_height) {
        if (count == 1 && (numbers.size() - first) % 2 == 0) continue;
        numbers.erase(numbers.begin(),
                      numbers.begin() + static_cast<std::ptrdiff_t>(first + count));
        return true;
      }
    }
  }
  return false;
}

bool take_size_after_ends(Numbers& numbers, const Sketch& sketch) {
  if (numbers.size() <= 4) return false;
  Numbers last(numbers.begin() + 4, numbers.end());
  if (!take_size(last, sketch) || !last.empty()) return false;
  numbers.resize(4);
  return true;
}

Numbers all_numbers(const std::vector<Line>& lines) {
  Numbers numbers;
  for (const Line& line : lines)
    std::ranges::copy(numbers_in(line.text), std::back_inserter(numbers));
  return numbers;
}

}  // namespace

void apply_statements(const Body& body, const ReadOptions& options, Sketch& sketch) {
  if (!body.titles.empty()) {
    const std::size_t more = body.titles.size() - 1;
    sketch.notes.push_back(fmt::format("passed over the text on line {}{}", body.titles[0].number,
                                       more > 0 ? fmt::format(" and {} more", more) : ""));
  }
  Numbers numbers = all_numbers(body.numbers_above);
  const bool has_size = take_size(numbers, sketch) || take_size_after_ends(numbers, sketch);
  if (const auto size = body.size(); size && !has_size) throw misfit(*size, sketch.grid);
  const std::size_t line = !numbers.empty()             ? body.numbers_above.back().number
                           : body.numbers_below.empty() ? 0
                                                        : body.numbers_below[0].number;
  std::ranges::copy(all_numbers(body.numbers_below), std::back_inserter(numbers));

  const bool has_ends = sketch.has_ends(options);
  const bool is_end_of_input = has_size && std::ranges::count(numbers, 0) == std::ssize(numbers);
  if (numbers.size() == 4 && !has_ends)
    return take_ends({line, {numbers[0], numbers[1]}, {numbers[2], numbers[3]}}, sketch);
  const bool are_needless = has_ends && (has_size || numbers.size() == 4);
  if (!numbers.empty() && !is_end_of_input && !are_needless)
    throw unexplained(numbers, line, sketch);
  if (!numbers.empty())
    sketch.notes.push_back(fmt::format("passed over the numbers on line {}", line));
  Stated stated = ends_named_in(body.titles);
  stated.counts_from_zero = body.is_code;
  if (options.start) stated.start.clear();
  if (options.goal) stated.goal.clear();
  if (stated.start.size() + stated.goal.size() > 0 && !has_ends) take_ends(stated, sketch);
}

}  // namespace mazemark::formats
