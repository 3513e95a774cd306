#include "drawn_path.hpp"

#include <algorithm>
#include <boost/locale/encoding_utf.hpp>

#include "mazemark/text.hpp"

namespace mazemark {
namespace {

using boost::locale::conv::utf_to_utf;
/// It has a character for each cell.
using Drawing = std::vector<std::u32string>;

/// A cell may take two columns, and blanks at the end of a line may be missing.
std::optional<std::u32string> row_in(std::string_view line, std::size_t width, std::size_t pitch) {
  std::u32string text = utf_to_utf<char32_t>(line.begin(), line.end());
  text.erase(text.find_last_not_of(U" \r") + 1);
  if (text.size() > pitch * width) return std::nullopt;
  text.resize(pitch * width, ' ');
  for (std::size_t col = 0; col < width; ++col) {
    if (pitch == 2 && text[2 * col + 1] != ' ' && text[2 * col + 1] != text[2 * col])
      return std::nullopt;
    text[col] = text[pitch * col];
  }
  return text.substr(0, width);
}

/// Its walls must be one symbol that no open cell has. A maze without walls must have few symbols.
bool is_of(const Drawing& drawing, const Grid& grid) {
  constexpr std::size_t most_symbols = 13;
  std::array<std::set<char32_t>, 2> symbols;
  for (int row = 0; row < grid.height(); ++row) {
    for (int col = 0; col < grid.width(); ++col)
      symbols[grid.is_open({row, col}) ? 1 : 0].insert(drawing[row][col]);
    if (symbols[0].size() > 1 || symbols[1].size() > most_symbols) return false;
  }
  return symbols[0].empty() || !symbols[1].contains(*symbols[0].begin());
}

std::vector<Drawing> drawings_in(std::string_view output, const Instance& maze) {
  // A program that draws every step has its answer at the end.
  const auto [width, height] = maze.grid->size();
  const std::size_t most_lines = 3 * height + 50;
  auto lines = split(output, "\n");
  lines.erase(lines.begin(),
              lines.end() - static_cast<std::ptrdiff_t>(std::min(lines.size(), most_lines)));
  std::vector<Drawing> drawings;
  for (const std::size_t pitch : {2, 1}) {
    Drawing rows;
    for (const std::string_view line : lines) {
      const auto row = row_in(line, width, pitch);
      if (row) rows.push_back(*row);
      if (!row) rows.clear();
      if (std::ssize(rows) < height) continue;
      const auto is_drawn = [&](Cell end) { return rows[end.row][end.col] != ' '; };
      if (is_drawn(maze.start) && is_drawn(maze.goal) && is_of(rows, *maze.grid)) {
        drawings.push_back(std::exchange(rows, {}));
      } else {
        rows.erase(rows.begin());
      }
    }
  }
  return drawings;
}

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

}  // namespace

std::set<std::string> symbols_drawn_in(std::string_view output, const Instance& maze) {
  std::set<std::string> symbols;
  for (const Drawing& drawing : drawings_in(output, maze)) {
    for (const std::u32string& row : drawing) {
      for (const char32_t symbol : row) symbols.insert(utf_to_utf<char>(&symbol, &symbol + 1));
    }
  }
  // The floor and the walls of the input are no path, though in a corridor they look like one.
  for (const char* given : {".", " ", "#", "0", "1"}) symbols.erase(given);
  return symbols;
}

Path path_drawn_in(std::string_view output, const Instance& maze, std::string_view symbols) {
  const std::u32string marks = utf_to_utf<char32_t>(symbols.begin(), symbols.end());
  const auto drawings = drawings_in(output, maze);
  Grid marked(maze.grid->size());
  for (auto drawing = drawings.rbegin(); drawing != drawings.rend() && marked.open_count() == 0;
       ++drawing) {
    for (int row = 0; row < marked.height(); ++row) {
      for (int col = 0; col < marked.width(); ++col) {
        if (marks.find((*drawing)[row][col]) != std::u32string::npos) marked.open({row, col});
      }
    }
    for (const Cell end : {maze.start, maze.goal}) marked.close(end);
  }
  std::array<Direction, 4> order{right, down, left, up};
  Path path = walk_over(marked, maze, order);
  if (drawings.empty() || (marked.open_count() == 0 && path.size() == 1)) return {};
  // The last permutation gives way to the first again.
  for (bool has_more = true; has_more && path.back() != maze.goal;) {
    has_more = std::ranges::next_permutation(order).found;
    path = walk_over(marked, maze, order);
  }
  return path;
}

}  // namespace mazemark
