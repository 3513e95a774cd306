#include "doubt.hpp"

#include <algorithm>
#include <deque>

#include "mazemark/regions.hpp"
#include "mazemark/text.hpp"

namespace mazemark::formats {

Doubt several_mazes(std::span<const LineRange> mazes) {
  constexpr std::size_t most_named = 12;
  std::vector<std::string> ranges;
  for (const LineRange lines : mazes.first(std::min(mazes.size(), most_named)))
    ranges.push_back(to_string(lines));
  const InputError cause("it seems to hold {} mazes, on lines {}{}", mazes.size(),
                         join(ranges, ", "), mazes.size() > most_named ? " and so on" : "");
  return Doubt(cause.advising("if they are one maze, delete the lines between them", {}),
               {{{"line", ranges[0]}}, {{"line", ranges.back()}}});
}

InputError with_tried_readings(const Doubt& doubt, const ReadOptions& options,
                               std::size_t file_size,
                               const std::function<MazeFile(const ReadOptions&)>& read) {
  constexpr std::size_t most_advised = 5;
  // A refusal must be quick, so a large file is tried in fewer ways.
  auto trials = std::clamp<std::size_t>((std::size_t{1} << 26U) / (file_size + 1), 2, 16);
  std::vector<std::string> advice;
  std::vector<Remedy> remedies;
  std::deque<Reading> left(doubt.readings.begin(), doubt.readings.end());
  for (; !left.empty() && trials > 0 && advice.size() < most_advised; left.pop_front(), --trials) {
    const Reading reading = left.front();
    try {
      ReadOptions tried = options;
      for (const auto& [name, value] : reading) set_read_option(tried, name, value);
      const Instance maze = read(tried).queries.at(0).instance;
      if (maze.start == maze.goal) continue;
      const bool has_path = region_of(*maze.grid, maze.start).is_open(maze.goal);
      advice.push_back(fmt::format("{} gives {} path from {} to {}",
                                   join(std::vector<std::string>(reading.size(), "{}"), " "),
                                   has_path ? "a" : "no", to_string(maze.start),
                                   to_string(maze.goal)));
      remedies.insert(remedies.end(), reading.begin(), reading.end());
    } catch (const Doubt& further) {
      for (const Reading& more : further.readings) {
        Reading both = reading;
        std::erase_if(both, [&](const Remedy& remedy) {
          return std::ranges::count(more, remedy.setting, &Remedy::setting) > 0;
        });
        both.insert(both.end(), more.begin(), more.end());
        if (both.size() > reading.size() && std::ranges::count(left, both) == 0)
          left.push_back(both);
      }
    } catch (const InputError&) {
      continue;
    }
  }
  if (!doubt.advice().empty()) advice.push_back(doubt.advice());
  remedies.insert(remedies.end(), doubt.remedies().begin(), doubt.remedies().end());
  return doubt.advising(join(advice, "; "), remedies);
}

}  // namespace mazemark::formats
