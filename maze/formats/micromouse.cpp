// Micromouse drawings: lines of posts and dashes, as in o---o or +--+, alternate with lines of
// bars and rooms. They become a carved grid, so a step from room to room is two moves.
#include <algorithm>

#include "mazemark/text.hpp"
#include "readers.hpp"

namespace mazemark::formats {
namespace {

constexpr std::string_view posts = "oO+";
constexpr std::size_t npos = std::string_view::npos;

/// Where the posts stand, by the top line.
struct Posts {
  std::size_t indent = 0;
  std::size_t pitch = 0;
  std::size_t rooms = 0;
};

Posts measure(const Line& top) {
  const std::size_t first = top.text.find_first_of(posts);
  const std::size_t pitch = top.text.find_first_of(posts, first + 1) - first;
  const std::size_t span = top.text.find_last_of(posts) - first;
  if (pitch < 2 || span % pitch != 0) fail(top.number, "the posts are not evenly spaced");
  return {first, pitch, span / pitch};
}

/// One line, with spaces past its end.
class LineReader {
 public:
  LineReader(const Line& line, Posts layout, bool has_posts)
      : line_(line), layout_(layout), has_posts_(has_posts) {}

  [[nodiscard]] Row read() const {
    const std::size_t last_post = layout_.indent + layout_.rooms * layout_.pitch;
    for (const std::size_t stray : {line_.text.substr(0, layout_.indent).find_first_not_of(" \t"),
                                    line_.text.find_first_not_of(" \t", last_post + 1)}) {
      if (stray != npos)
        fail(line_.number, "column {} lies outside the posts of the top line", stray + 1);
    }
    Row row{line_.number, ""};
    for (std::size_t column = layout_.indent; column < last_post; column += layout_.pitch) {
      row.cells += at_post(column);
      row.cells += has_posts_ ? wall_after(column) : room_after(column);
    }
    row.cells += at_post(last_post);
    return row;
  }

 private:
  [[nodiscard]] char symbol(std::size_t column) const {
    return column < line_.text.size() ? line_.text[column] : ' ';
  }

  [[noreturn]] void reject(std::size_t column) const {
    fail_on_character(line_.number, line_.text, column,
                      has_posts_ ? "expected a line of posts and dashes, in step with the top line"
                                 : "expected a line of bars and rooms, in step with the top line");
  }

  /// A missing post, as in the goal square, still stands: a mouse moves from room to room.
  [[nodiscard]] char at_post(std::size_t column) const {
    const char here = symbol(column);
    if (here != ' ' && (has_posts_ ? posts.find(here) == npos : here != '|')) reject(column);
    return has_posts_ || here == '|' ? '#' : '.';
  }

  [[nodiscard]] char wall_after(std::size_t post) const {
    for (std::size_t column = post + 1; column < post + layout_.pitch; ++column) {
      if (symbol(column) != '-' && symbol(column) != ' ') reject(column);
      if (symbol(column) != symbol(post + 1))
        fail(line_.number, "the wall at column {} is only partly drawn", post + 2);
    }
    return symbol(post + 1) == '-' ? '#' : '.';
  }

  [[nodiscard]] char room_after(std::size_t post) const {
    char room = '.';
    for (std::size_t column = post + 1; column < post + layout_.pitch; ++column) {
      if (symbol(column) == ' ') continue;
      if (room != '.' || !(is_start_letter(symbol(column)) || is_goal_letter(symbol(column))))
        reject(column);
      room = symbol(column);
    }
    return room;
  }

  Line line_;
  Posts layout_;
  bool has_posts_;
};

}  // namespace

bool is_micromouse(const Body& body) {
  const std::string_view top = first_text(body.lines);
  return top.size() >= 3 && posts.find(top.front()) != npos &&
         top.find_first_of(posts, 1) != npos && top.find_first_not_of("oO+- ") == npos;
}

Sketch read_micromouse(const Body& body) {
  std::vector<Row> rows;
  Posts layout;
  for (const Line& line : body.lines) {
    if (is_blank(line.text)) continue;
    if (rows.empty()) layout = measure(line);
    checked_size(2 * layout.rooms + 1, rows.size() + 1);
    // Rooms with no bar between them leave their line blank.
    const bool follows_blank_rooms = rows.size() % 2 == 1 && line.number > rows.back().line + 1 &&
                                     line.text.find_first_of(posts) != npos;
    if (follows_blank_rooms)
      rows.push_back(LineReader({line.number - 1, ""}, layout, false).read());
    rows.push_back(LineReader(line, layout, rows.size() % 2 == 0).read());
  }
  if (rows.size() % 2 == 0 || rows.size() == 1)
    fail(rows.back().line, "the last line of posts is missing");
  Sketch sketch = sketch_of(rows);
  if (body.size && !body.size->fits(rows.size() / 2, layout.rooms))
    body.size->require_fit(sketch.grid.size());
  return sketch;
}

}  // namespace mazemark::formats
