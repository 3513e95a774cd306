// Finds the cells of a typed table of costs. Unlike a maze of symbols, it can hold any number, so a
// line is told from a row by its width and by what is not a cell.
#include <algorithm>
#include <set>

#include "cost_rows.hpp"
#include "fields.hpp"
#include "mazemark/text.hpp"
#include "readers.hpp"

namespace mazemark::formats {
namespace {

class CostTable {
 public:
  CostTable(Lines lines, const ReadOptions& options) : costs_(options), is_chosen_(options.lines) {
    std::ranges::copy_if(lines, std::back_inserter(rows_),
                         [](const Line& line) { return !is_blank(line.text); });
    constexpr std::size_t most_sampled = 40;
    for (std::size_t i = 0; i < rows_.size(); i += rows_.size() / most_sampled + 1)
      sample_.push_back(rows_[i].text);
    separator_ = likeliest_separator();
    width_ = usual_width();
  }

  Sketch read(const ReadOptions& options) && {
    take_surroundings();
    take_numbering();
    require_one_block();
    for (const Line& line : rows_) {
      costs_.begin_row(line.number);
      const Texts cells = cells_of(line.text);
      for (std::size_t i = has_row_numbers_ ? 1 : 0; i < cells.size(); ++i) costs_.add(cells[i]);
    }
    Sketch sketch = costs_.sketch();
    if (has_row_numbers_) sketch.notes.emplace_back("passed over the row and column numbers");
    apply_statements(around_, options, sketch);
    return sketch;
  }

 private:
  /// A spreadsheet pads rows with empty fields, and a program may put quotes round them.
  static Texts cells_of(std::string_view text, std::optional<char> separator) {
    if (!separator) return characters_of(trim(text, " \t\",;"));
    Texts cells = cut(text, *separator);
    while (!cells.empty() && cells.back().empty()) cells.pop_back();
    cells.erase(cells.begin(), std::ranges::find_if_not(cells, &std::string_view::empty));
    return cells;
  }
  [[nodiscard]] Texts cells_of(std::string_view text) const { return cells_of(text, separator_); }

  [[nodiscard]] std::size_t count_valid(const Texts& cells) const {
    return std::ranges::count_if(cells, [&](auto text) { return costs_.is_cell(text); });
  }
  [[nodiscard]] bool is_mostly_cells(const Texts& cells) const {
    return !cells.empty() && 2 * count_valid(cells) > cells.size();
  }

  /// Where a separator cuts no more lines than are runs of digits, the rows are such runs.
  [[nodiscard]] std::optional<char> likeliest_separator() const {
    std::optional<char> best;
    std::ptrdiff_t best_lead = 0;
    const auto consider = [&](char separator) {
      std::ptrdiff_t lead = 0;
      for (const std::string_view text : sample_) {
        const Texts cells = cells_of(text, separator);
        const Texts run = cells_of(text, std::nullopt);
        if (cells.size() > 1 && is_mostly_cells(cells)) {
          ++lead;
        } else if (run.size() > 1 && count_valid(run) == run.size()) {
          --lead;
        }
      }
      if (lead > best_lead) std::tie(best, best_lead) = std::pair(separator, lead);
    };
    std::ranges::for_each(cell_separators, consider);
    consider(' ');
    return best;
  }

  [[nodiscard]] std::size_t usual_width() const {
    std::map<std::size_t, std::size_t> cells_by_width;
    for (const std::string_view text : sample_) {
      const Texts cells = cells_of(text);
      const bool is_words = is_caption(trim(text)) && count_valid(cells) < cells.size();
      if (is_mostly_cells(cells) && !is_words) cells_by_width[cells.size()] += cells.size();
    }
    if (cells_by_width.empty()) throw InputError("there is no row of costs in it");
    return std::ranges::max_element(cells_by_width, {}, [](auto width) { return width.second; })
        ->first;
  }

  /// A row with a slip in it must be an error, not a title that is skipped in silence. So a line
  /// as wide as the rows is a title only if it reads as words or as the names of columns.
  [[nodiscard]] bool is_title(std::string_view text, bool is_above) const {
    const Texts cells = cells_of(text);
    const bool has_digit = text.find_first_of("0123456789") != npos;
    const bool has_column_letters =
        cells.size() > 1 && lower_case(cells[0]) == "a" && lower_case(cells[1]) == "b";
    if (separator_ && has_column_letters && !has_digit) return true;
    if (cells.size() != width_) {
      if (!is_caption(trim(text))) return separator_ && count_valid(cells) == 0 && !is_size(text);
      return count_valid(cells) < cells.size() || !separator_ || !has_digit;
    }
    if (!separator_)
      return is_caption(trim(text)) && !has_digit && text.find_first_of("aeiou") != npos;
    if (std::set(cells.begin(), cells.end()).size() < width_) return false;
    return separator_ == ' ' ? 2 * count_valid(cells) < width_
                             : is_above && count_valid(cells) == 0;
  }

  [[nodiscard]] bool is_size(std::string_view text) const {
    const std::size_t numbers = numbers_in(text).size();
    const bool is_unlike_a_row =
        cells_of(text).size() != width_ || (!separator_ && numbers == 2 && text.find('x') == npos);
    return text.size() < 40 && text.find_first_not_of("0123456789 \t,;\"x") == npos &&
           (numbers == 1 || numbers == 2) && is_unlike_a_row;
  }

  void take_surroundings() {
    auto first = rows_.begin();
    for (; first != rows_.end(); ++first) {
      if (is_title(first->text, true)) {
        around_.titles.push_back(*first);
      } else if (around_.numbers_above.empty() && is_size(first->text) &&
                 !is_column_numbers(*first)) {
        around_.numbers_above.push_back(*first);
      } else {
        break;
      }
    }
    rows_.erase(rows_.begin(), first);
    for (; !rows_.empty() && is_title(rows_.back().text, false); rows_.pop_back())
      around_.titles.push_back(rows_.back());
    if (rows_.empty()) throw InputError("there is no row of costs in it");
  }

  /// They stand above all but the first column, perhaps after a label.
  [[nodiscard]] bool is_column_numbers(const Line& line) const {
    Texts cells = cells_of(line.text);
    if (!cells.empty() && !costs_.is_cell(cells[0])) cells.erase(cells.begin());
    return separator_ && cells.size() + 1 == width_ && counts_up(cells);
  }

  void take_numbering() {
    if (!separator_ || rows_.size() < 2) return;
    const bool has_header = is_column_numbers(rows_[0]);
    Texts side;
    for (const Line& line : std::span(rows_).subspan(has_header ? 1 : 0)) {
      const Texts cells = cells_of(line.text);
      side.push_back(cells.empty() ? "" : cells[0]);
    }
    const bool has_names = std::ranges::any_of(around_.titles, [&](const Line& line) {
      const std::size_t names = cells_of(line.text).size();
      return line.number + 1 == rows_[0].number && width_ > 2 && names + 1 == width_;
    });
    has_row_numbers_ = counts_up(side) && (has_header || has_names);
    if (has_row_numbers_ && has_header) rows_.erase(rows_.begin());
    if (has_row_numbers_ || is_chosen_) return;

    const auto are_labels = [](const Texts& cells) {
      return cells.size() > 2 && cells[0] == "0" && counts_up(cells);
    };
    const auto from = [&](const Line& line) {
      return Reading{{"line", to_string(LineRange{line.number, rows_.back().number})}};
    };
    if (are_labels(cells_of(rows_[0].text))) {
      throw Doubt(error_at(rows_[0].number, "these could be costs or column numbers"),
                  {from(rows_[1]), from(rows_[0])});
    }
    if (are_labels(side)) {
      throw Doubt(InputError("its first column could be costs or row numbers")
                      .advising("if they are row numbers, delete them", {}),
                  {from(rows_[0])});
    }
  }

  void require_one_block() const {
    std::vector<LineRange> blocks;
    for (const Line& line : rows_) {
      if (blocks.empty() || blocks.back().last + 1 < line.number)
        blocks.push_back({line.number, 0});
      blocks.back().last = line.number;
    }
    const auto size = around_.size();
    if (std::ranges::count_if(blocks, [](LineRange block) { return block.last > block.first; }) >
            1 &&
        !is_chosen_ && !(size && size->fits(rows_.size(), width_)))
      throw several_mazes(blocks);
  }

  CostRows costs_;
  /// The user has named the maze's lines, so they all belong to it.
  bool is_chosen_;
  std::vector<Line> rows_;
  Texts sample_;
  std::optional<char> separator_;
  std::size_t width_ = 0;
  Body around_;
  bool has_row_numbers_ = false;
};

}  // namespace

Sketch read_cost_table(Lines lines, const ReadOptions& options) {
  return CostTable(lines, options).read(options);
}

}  // namespace mazemark::formats
