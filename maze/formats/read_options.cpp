#include "cost_legend.hpp"
#include "mazemark/formats.hpp"
#include "mazemark/text.hpp"
#include "text/alphabet.hpp"

namespace mazemark {
namespace {

LineRange parse_lines(std::string_view text) {
  const std::size_t dots = text.find("..");
  const auto first = to_whole(text.substr(0, dots));
  const auto last = dots == std::string_view::npos ? first : to_whole(text.substr(dots + 2));
  if (!first || !last || *first == 0 || *last < *first)
    throw InputError("lines are N or FIRST..LAST, counted from 1, not '{}'", excerpt(text));
  const auto line = [](std::uint64_t number) -> std::size_t {
    return std::min<std::uint64_t>(number, SIZE_MAX);
  };
  return {line(*first), line(*last)};
}

}  // namespace

void set_read_option(ReadOptions& options, std::string_view name, std::string_view value) {
  auto& [start, goal, wall, marks, lines, map_folder, keeps_margins, costs, expects_path] = options;
  const auto& names = read_option_names();
  const std::string& known = names[parse_name(name, "way to read a file", names)];
  if (known == "line") lines = parse_lines(value);
  if (known == "start") start = parse_cell(value, "the start");
  if (known == "goal") goal = parse_cell(value, "the goal");
  if (known == "map-dir") map_folder = value;
  if (known == "wall") wall = value;
  if (known == "marks") marks = value;
  if (known == "costs") costs = formats::settled_costs(value);
  const auto both = formats::characters_of(marks);
  if (!marks.empty() && (both.size() != 2 || both[0] == both[1])) {
    throw InputError("the marks are the start's character and then the goal's, as in SG, not '{}'",
                     excerpt(marks));
  }
  for (const std::string_view mark : both) {
    if (wall.find(mark) != std::string::npos)
      throw InputError("'{}' cannot be a wall and a mark", excerpt(mark));
  }
}

const std::vector<std::string>& read_option_names() {
  static const std::vector<std::string> all{"line",  "start", "goal",   "wall",
                                            "marks", "costs", "map-dir"};
  return all;
}

}  // namespace mazemark
