#include "convention.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "drawn_path.hpp"
#include "mazemark/checker.hpp"
#include "mazemark/shortest.hpp"

namespace mazemark {
namespace {

using By = Pick::By;

bool has_cells(std::optional<StepForm> form) { return form && has_cells(*form); }

/// A label is the same for "1 step" and for "12 steps".
std::string label_of(std::string_view text) {
  constexpr std::size_t longest = 60;
  std::string plain = lower_case(text.substr(text.size() - std::min(text.size(), longest)));
  std::ranges::replace_if(
      plain, [](char c) { return (c < 'a' || c > 'z') && c != ':'; }, ' ');
  return join(words(plain), " ", [](std::string_view word) {
    const std::string_view letters = trim(word, ":");
    return std::string(letters.substr(
               0, letters.size() - (letters.size() > 3 && letters.ends_with('s') ? 1 : 0))) +
           (word.ends_with(':') ? ":" : "");
  });
}

/// The steps of one form in an output, each with the words that lead up to it.
class LabelledSteps {
 public:
  LabelledSteps(std::string_view output, StepForm form) {
    // No path in a maze of the suite comes near this, and a flood of steps must not fill the
    // memory.
    constexpr std::size_t most_steps = 1U << 20U;
    steps_ = steps_in(output, form, false, most_steps);
    std::size_t end = 0;
    std::array<std::string, 2> labels;
    for (std::uint32_t i = 0; i < steps_.size(); ++i) {
      const WrittenStep& step = steps_[i];
      const std::string_view gap = output.substr(end, step.begin - end);
      if (end == 0 || gap.find('\n') != std::string_view::npos)
        labels[0] = label_of(gap.substr(gap.rfind('\n') + 1));
      for (const std::string_view line : words(gap, "\n")) {
        if (std::string label = label_of(line); !label.empty()) labels[1] = std::move(label);
      }
      picked_[{By::start_of_line, labels[0]}].push_back(i);
      picked_[{By::words_before, labels[1]}].push_back(i);
      picked_[{}].push_back(i);
      end = step.end;
    }
  }

  [[nodiscard]] const auto& picks() const { return picked_; }

  [[nodiscard]] Path path(const Instance& maze, const Convention& way) const {
    const auto picked = picked_.find(way.pick);
    if (picked == picked_.end()) return {};
    if (!has_cells(way.form)) {
      std::vector<WrittenStep> moves(picked->second.size());
      std::ranges::transform(picked->second, moves.begin(), [&](auto i) { return steps_[i]; });
      // An empty path would say that there is none.
      return walk_by(moves, maze).value_or(Path{maze.start});
    }
    Path path;
    for (const std::uint32_t i : picked->second) {
      const WrittenStep& step = steps_[i];
      const Cell cell = way.is_column_first ? Cell{step.value.col, step.value.row} : step.value;
      path.push_back(cell - Cell{way.base, way.base});
    }
    if (way.is_backwards) std::ranges::reverse(path);
    if (way.omits_start) path.insert(path.begin(), maze.start);
    return way.has_waypoints ? walk_between(path, maze) : path;
  }

 private:
  std::vector<WrittenStep> steps_;
  std::map<Pick, std::vector<std::uint32_t>> picked_;
};

/// Only a pick that can give a path on some small maze is worth trying on all.
std::set<Pick> picks_in(std::span<const Printout> printouts, std::optional<StepForm> form) {
  constexpr std::size_t most_picks = 64;
  std::set<Pick> picks;
  for (const auto& [maze, output] : printouts) {
    if (picks.size() > most_picks) break;
    if (!form) {
      for (const std::string& symbol : symbols_drawn_in(sheets_in(output, *maze), *maze))
        picks.insert({By::all, symbol});
      picks.insert({{By::all, "^v<>V"}, {By::all, "↑↓←→"}, {By::all, "UDLR"}});
      continue;
    }
    const LabelledSteps steps(output, *form);
    for (const auto& [pick, picked] : steps.picks()) {
      if (picked.size() > 1 && picks.size() <= most_picks) picks.insert(pick);
    }
  }
  return picks;
}

std::vector<Convention> conventions_of(std::optional<StepForm> form, const std::set<Pick>& picks) {
  std::vector<Convention> all;
  for (const Pick& pick : picks) {
    // Waypoints come last, and always have the start.
    for (unsigned bits = 0; bits < (has_cells(form) ? 24U : 1U); ++bits)
      all.push_back({form, pick, static_cast<int>(bits & 1U), (bits & 2U) != 0, (bits & 4U) != 0,
                     (bits & 8U) != 0, (bits & 16U) != 0});
  }
  return all;
}

bool is_straight(const Path& path) {
  return std::ranges::all_of(path, [&](Cell cell) { return cell.row == path[0].row; }) ||
         std::ranges::all_of(path, [&](Cell cell) { return cell.col == path[0].col; });
}

/// How one convention reads the outputs.
struct Reading {
  std::size_t legal = 0;
  /// These are the legal paths that turn.
  std::size_t bent = 0;
  std::size_t illegal = 0;
  std::size_t right = 0;

  void add(const Path& path, const Instance& maze, std::optional<Cost> lowest) {
    const auto cost = check_walk(maze, path).cost;
    legal += cost ? 1 : 0;
    bent += cost && !is_straight(path) ? 1 : 0;
    illegal += !cost && !path.empty() ? 1 : 0;
    right += (lowest ? cost == lowest : path.empty()) ? 1 : 0;
  }

  /// A way under which nothing is ever printed must not win by the unsolvable mazes, so legal paths
  /// count first. Of two legal ways, the one with the shorter paths wins.
  [[nodiscard]] auto merit() const { return std::pair(legal, right); }
};

/// The ways must be of one form.
std::vector<Reading> readings_of(std::span<const Convention> ways,
                                 std::span<const Printout> printouts) {
  std::vector<Reading> readings(ways.size());
  if (ways.empty()) return readings;
  for (const auto& [maze, output] : printouts) {
    const auto lowest = lowest_cost(*maze);
    const auto form = ways[0].form;
    const auto steps = form ? std::optional(LabelledSteps(output, *form)) : std::nullopt;
    const auto sheets = form ? std::vector<Sheet>() : sheets_in(output, *maze);
    for (std::size_t i = 0; i < ways.size(); ++i) {
      const Path path =
          steps ? steps->path(*maze, ways[i]) : path_drawn_in(sheets, *maze, ways[i].pick.label);
      // As waypoints, the two ends in "from (0, 0) to (0, 5)" would be a path.
      if (ways[i].has_waypoints && !path.empty() && is_straight(path)) continue;
      readings[i].add(path, *maze, lowest);
    }
  }
  return readings;
}

/// Any line of one symbol looks like a straight path. In a corridor, so do the floor and the
/// visited cells, but in most mazes they do not.
bool is_drawn_by_chance(const Convention& way, const Reading& reading) {
  return !way.form && reading.bent <= (may_be_floor(way.pick.label) ? 4 * reading.illegal : 0);
}

}  // namespace

std::string to_string(const Convention& way) {
  if (!way.form && way.pick.label == step_numbers) return "a drawing with step numbers";
  if (!way.form) return fmt::format("a drawing with '{}' on the path", way.pick.label);
  constexpr std::array names{"pairs in brackets", "bare pairs",       "pairs that end lines",
                             "moves as words",    "moves as letters", "moves as arrows"};
  std::string name = names.at(static_cast<std::size_t>(*way.form));
  if (has_cells(way.form))
    name += fmt::format(", {} first, from {}", way.is_column_first ? "column" : "row", way.base);
  if (way.is_backwards) name += ", from the goal to the start";
  if (way.omits_start) name += ", without the start";
  if (way.has_waypoints) name += ", as waypoints";
  if (way.pick.by == By::all) return name;
  return name + (way.pick.label.empty() ? ", with no words before them"
                                        : fmt::format(", after '{}'", way.pick.label));
}

Path path_in(std::string_view output, const Instance& maze, const Convention& way) {
  return way.form ? LabelledSteps(output, *way.form).path(maze, way)
                  : path_drawn_in(sheets_in(output, maze), maze, way.pick.label);
}

Convention settle_convention(std::span<const Printout> printouts, const Convention& plainest) {
  Convention best = plainest;
  Reading most = readings_of({&plainest, 1}, printouts)[0];
  // Another way must read more than the one path of two cells that chatter can give by chance.
  constexpr std::size_t fewest_paths = 2;
  using enum StepForm;
  for (const std::optional<StepForm> form : {{bracketed_cell},
                                             {bare_cell},
                                             {cell_ending_line},
                                             {word},
                                             {letter},
                                             {arrow},
                                             std::optional<StepForm>()}) {
    if (most.right == printouts.size()) break;
    const std::vector<Convention> ways = conventions_of(form, picks_in(printouts, form));
    const std::vector<Reading> readings = readings_of(ways, printouts);
    for (std::size_t i = 0; i < ways.size(); ++i) {
      if (readings[i].legal < fewest_paths || is_drawn_by_chance(ways[i], readings[i])) continue;
      if (readings[i].merit() > most.merit()) std::tie(most, best) = std::tie(readings[i], ways[i]);
    }
  }
  return best;
}

}  // namespace mazemark
