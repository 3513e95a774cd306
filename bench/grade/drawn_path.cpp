#include "drawn_path.hpp"

#include <algorithm>
#include <boost/locale/encoding_utf.hpp>

#include "mazemark/checker.hpp"
#include "mazemark/shortest.hpp"
#include "mazemark/terrain.hpp"

namespace mazemark {
namespace {

using boost::locale::conv::utf_to_utf;

/// Takes the first marked neighbour in this order. Some order retraces a depth-first search, even
/// where its path touches itself.
Path walk_over(Grid marked, const Instance& maze, const std::array<Direction, 4>& order) {
  for (Path path{maze.start};;) {
    marked.close(path.back());
    const auto leads_on = [&](Direction move) { return marked.is_open(path.back() + steps[move]); };
    const auto* const move = std::ranges::find_if(order, leads_on);
    if (move != order.end()) {
      path.push_back(path.back() + steps[*move]);
      continue;
    }
    // The goal is no step like the others, as a path may pass beside it and come back.
    const Cell rest = maze.goal - path.back();
    if (std::abs(rest.row) + std::abs(rest.col) == 1) path.push_back(maze.goal);
    if (marked.open_count() > 0) path.push_back(marked.nth_open(0));
    return path;
  }
}

/// A path's cells, without its ends, in a drawing that begins at this row.
class MarkedCells {
 public:
  MarkedCells(const Sheet& sheet, std::size_t top, const Instance& maze, std::string_view symbols)
      : maze_(maze), marked_(maze.grid->size()) {
    const std::u32string marks = utf_to_utf<char32_t>(symbols.begin(), symbols.end());
    const Size size = marked_.size();
    for (int number = 0; std::cmp_less(number, size.cells()); ++number) {
      const Cell cell = size.cell_at(number);
      if (!maze.grid->is_open(cell) || cell == maze.start || cell == maze.goal) continue;
      const Symbol symbol = sheet.rows[top + cell.row][cell.col];
      const std::uint32_t step = number_shown_by(symbol).value_or(0);
      const bool is_marked = symbols == step_numbers ? step > 0 && step <= size.cells()
                                                     : marks.find(symbol) != std::u32string::npos;
      if (is_marked) marked_.open(cell);
      if (is_marked && symbols == step_numbers) numbered_.emplace_back(step, number);
      const Terrain* const terrain = maze.grid->terrain();
      is_copy_ &= is_marked || (terrain != nullptr && terrain->row(cell.row)[cell.col] == step);
    }
    std::ranges::sort(numbered_);
  }

  /// To show the floor of an unsolvable maze claims no path.
  [[nodiscard]] bool is_empty() const {
    return marked_.open_count() == 0 || (is_copy_ && !lowest_cost(maze_));
  }

  [[nodiscard]] Path path() const {
    Path path{maze_.start};
    for (const auto& [step, number] : numbered_) path.push_back(marked_.size().cell_at(number));
    path.push_back(maze_.goal);
    if (!numbered_.empty() && check_walk(maze_, path).cost) return path;
    std::array<Direction, 4> order{right, down, left, up};
    path = walk_over(marked_, maze_, order);
    // The last permutation gives way to the first again.
    for (bool has_more = true; has_more && path.back() != maze_.goal;) {
      has_more = std::ranges::next_permutation(order).found;
      path = walk_over(marked_, maze_, order);
    }
    return path;
  }

 private:
  const Instance& maze_;
  Grid marked_;
  std::vector<std::pair<std::uint32_t, int>> numbered_;
  bool is_copy_ = true;
};

/// Of the drawings that overlap the last one with marks, one with a legal path is the true one.
Path path_on(const Sheet& sheet, const Instance& maze, std::string_view symbols) {
  Path last;
  std::size_t last_top = 0;
  for (auto top = sheet.tops.rbegin(); top != sheet.tops.rend(); ++top) {
    if (!last.empty() && *top + maze.grid->height() <= last_top) break;
    const MarkedCells cells(sheet, *top, maze, symbols);
    if (cells.is_empty()) continue;
    Path path = cells.path();
    if (check_walk(maze, path).cost) return path;
    if (last.empty()) std::tie(last, last_top) = std::pair(std::move(path), *top);
  }
  return last;
}

}  // namespace

std::set<std::string> symbols_drawn_in(const std::vector<Sheet>& sheets, const Instance& maze) {
  std::set<std::string> symbols;
  for (const auto& [rows, tops] : sheets) {
    for (const std::size_t top : tops) {
      for (const Direction move : {right, down, left, up}) {
        const Cell cell = maze.start + steps[move];
        if (!maze.grid->is_open(cell) || cell == maze.goal) continue;
        const Symbol symbol = rows[top + cell.row][cell.col];
        if (number_shown_by(symbol)) symbols.emplace(step_numbers);
        if (symbol != ' ' && number_shown_by(symbol).value_or(0) < 10)
          symbols.insert(utf_to_utf<char>(&symbol, &symbol + 1));
      }
    }
  }
  return symbols;
}

bool may_be_floor(std::string_view symbols) {
  return symbols == step_numbers || symbols.find_first_of(".0123456789") == 0;
}

Path path_drawn_in(const std::vector<Sheet>& sheets, const Instance& maze,
                   std::string_view symbols) {
  Path first;
  for (const Sheet& sheet : sheets) {
    Path path = path_on(sheet, maze, symbols);
    if (check_walk(maze, path).cost) return path;
    if (first.empty()) first = std::move(path);
  }
  // A path of one move has no cell to mark.
  const Path one_move{maze.start, maze.goal};
  return first.empty() && !sheets.empty() && check_walk(maze, one_move).cost ? one_move : first;
}

}  // namespace mazemark
