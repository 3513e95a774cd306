// Searches the page's maze, under the referee of every benchmark.
#include "requests.hpp"

namespace mazemark::playground {
namespace {

/// A solver with a budget of its own can take exponential time, and preparing can take seconds.
bool is_quick(const Lineup& lineup, std::uint64_t cells) {
  constexpr std::uint64_t most_searched = 200'000;
  constexpr std::uint64_t most_prepared = 3000;
  return cells * lineup.solvers.size() <= most_searched &&
         std::ranges::none_of(lineup.solvers, [&](const Choice<SolverKind>& solver) {
           return solver.kind.default_max_expanded != no_limit ||
                  (prepares(solver) && cells > most_prepared);
         });
}

/// This is empty for a solver that takes the maze.
std::string refusal_of(const Choice<SolverKind>& solver, const Instance& maze) {
  try {
    Lineup{{solver}}.require_support(maze.moves, maze.grid->ground());
    return "";
  } catch (const InputError& error) {
    return fmt::format("{}.", error.what());
  }
}

std::string solve_command(const std::string& id, const Instance& maze, const Lineup& lineup) {
  std::string command = "mazemark solve " + (id.empty() ? file_name_for(maze) : "--maze " + id);
  if (!lineup.solvers.empty()) command += " --solver " + join(labels_of(lineup.solvers), ",");
  return maze.moves == Rules() ? command : command + " --moves " + to_string(maze.moves);
}

}  // namespace

Json search_maze(const Json& request) {
  const Instance maze = instance_of(request);
  const std::string list = request.at("solver");
  const Lineup chosen = list.empty() ? Lineup() : lineup_of(list);
  Lineup able;
  std::vector<std::string> refusals;
  for (const Choice<SolverKind>& solver : chosen.solvers) {
    refusals.push_back(refusal_of(solver, maze));
    if (refusals.back().empty()) able.solvers.push_back(solver);
  }
  const std::uint64_t cells = maze.grid->size().cells();
  const bool is_put_off = request.value("mustBeQuick", false) && !is_quick(able, cells);

  // Only a search that enters cells again and again has so many events.
  const std::uint64_t room = std::min<std::uint64_t>(
      100'000 + 10 * cells, most_events / std::max<std::size_t>(able.solvers.size(), 1));
  const std::string id = request.at("maze").value("id", "");
  const auto doors = id.empty() ? std::vector<Door>() : doors_of(parse_maze_id(id), generators());
  Json data = record(maze, is_put_off ? Lineup() : able, doors, lend, [&](std::size_t events) {
                return events < room;
              }).data;

  Json& searches = data["searches"];
  for (std::ptrdiff_t i = 0; i < std::ssize(chosen.solvers); ++i) {
    const Choice<SolverKind>& solver = chosen.solvers[i];
    const std::string& refusal = refusals[i];
    if (refusal.empty() && !is_put_off) continue;
    searches.insert(searches.begin() + i,
                    Json{{"label", solver.label()},
                         {"summary", solver.kind.summary},
                         {"reason", refusal.empty() ? "Searching…" : refusal}});
  }
  data["isPutOff"] = is_put_off;
  data["command"] = solve_command(id, maze, able);
  return data;
}

}  // namespace mazemark::playground
