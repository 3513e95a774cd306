#include "mazemark/recording.hpp"

#include <cmath>

#include "mazemark/formats.hpp"
#include "mazemark/terrain.hpp"

namespace mazemark {
namespace {

using Json = nlohmann::json;

constexpr double unknown = std::numeric_limits<double>::quiet_NaN();

double rounded(double cost) { return std::rint(cost * 1e6) / 1e6; }

Json cost_json(std::optional<Cost> cost) {
  return short_number(cost ? rounded(cost->value()) : unknown);
}

class Recording : public Trace {
 public:
  Recording(const Grid& grid, const HasRoom& has_room) : grid_(grid), has_room_(has_room) {}

  void push_back(const Event& event) override {
    is_cut_short_ = is_cut_short_ || !has_room_(events_.size());
    if (is_cut_short_ || !grid_.contains(event.cell)) return;
    events_.push_back(8 * grid_.size().number_of(event.cell) + static_cast<int>(event.kind));
    if (event.kind != Event::Kind::generate && event.kind != Event::Kind::update) return;
    parents_.push_back(event.parent ? grid_.size().number_of(*event.parent) : -1);
    g_.push_back(rounded(event.g.value_or(unknown)));
    h_.push_back(rounded(event.h.value_or(unknown)));
  }

  /// Each event is eight times its cell plus its kind. Those that reach a cell also have a parent,
  /// a g and an h.
  [[nodiscard]] Json as_json(const WriteNumbers& write) && {
    Json json{{"isCutShort", is_cut_short_}};
    json["events"] = write(std::move(events_));
    json["parents"] = write(std::move(parents_));
    json["g"] = write(std::move(g_));
    json["h"] = write(std::move(h_));
    return json;
  }

 private:
  const Grid& grid_;
  const HasRoom& has_room_;
  bool is_cut_short_ = false;
  Numbers events_;
  Numbers parents_;
  Numbers g_;
  Numbers h_;
};

/// The path is a row and a column for each cell, as a faulty one may leave the grid.
Json search_json(const Choice<SolverKind>& solver, const Result& result, Recording& recording,
                 const WriteNumbers& write) {
  constexpr std::array frontiers{"unknown", "walker",    "stack",    "queue",
                                 "wave",    "heap by f", "heap by h"};
  const auto& [solution, verdict, time_ns, preparation] = result;
  const auto or_null = [](auto count) { return count ? Json(*count) : Json(); };
  Json json = std::move(recording).as_json(write);
  json.update({{"label", solver.label()},
               {"kind", solver.kind.name},
               {"summary", solver.kind.summary},
               {"frontier", frontiers.at(static_cast<std::size_t>(solver.kind.frontier))},
               {"status", to_string(verdict.status)},
               {"reason", split(verdict.reason, ";\n").front()},
               {"length", cost_json(verdict.cost)},
               {"visited", or_null(solution.counts.visited)},
               {"expanded", or_null(solution.counts.expanded)},
               {"fault", or_null(verdict.step)}});
  Numbers path;
  for (const auto [row, col] : solution.path) path.insert(path.end(), {1.0 * row, 1.0 * col});
  json["path"] = write(std::move(path));
  return json;
}

/// Each cell's shade is a percentage.
Json terrain_json(const Terrain* terrain, const Numbers& costs, const WriteNumbers& write) {
  if (terrain == nullptr) return nullptr;
  Numbers shades = costs;
  for (double& cell : shades) cell = cell == 0 ? 0 : std::rint(100 * terrain->shade(cell));
  Json json{{"least", terrain->least()}, {"most", terrain->most()}};
  json["shades"] = write(std::move(shades));
  return json;
}

}  // namespace

Json short_number(double number) {
  if (std::isnan(number)) return nullptr;
  return number == std::floor(number) ? Json(std::llround(number)) : Json(number);
}

Numbers cell_costs(const Grid& grid) {
  Numbers costs(grid.size().cells());
  write_cell_costs(grid, costs.data());
  std::ranges::replace(costs, Terrain::wall, 0);
  return costs;
}

RecordedSearches record(const Instance& maze, const Lineup& lineup, std::span<const Door> doors,
                        const WriteNumbers& write, const HasRoom& has_room,
                        const std::stop_token& stop) {
  const Grid& grid = *maze.grid;
  std::vector<Recording> recordings(lineup.solvers.size(), {grid, has_room});
  std::vector<Trace*> traces(recordings.size());
  std::ranges::transform(recordings, traces.begin(), [](Recording& each) { return &each; });
  Results results = Referee(lineup).judge(maze, {.traces = traces, .stop = stop});

  Json data{{"width", grid.width()},
            {"height", grid.height()},
            {"moves", direction_count(maze.moves)},
            {"rules", maze.moves.parameters()},
            {"start", grid.size().number_of(maze.start)},
            {"goal", grid.size().number_of(maze.goal)},
            {"shortest", cost_json(results.optimal)},
            {"doors", Json::array()},
            {"searches", Json::array()}};
  Numbers costs = cell_costs(grid);
  data["terrain"] = terrain_json(grid.terrain(), costs, write);
  data["costs"] = write(std::move(costs));
  for (const auto [from, to] : doors)
    data["doors"].push_back({grid.size().number_of(from), grid.size().number_of(to)});
  for (std::size_t i = 0; i < recordings.size(); ++i) {
    data["searches"].push_back(
        search_json(lineup.solvers[i], results.by_solver[i], recordings[i], write));
  }
  return {std::move(results), std::move(data)};
}

}  // namespace mazemark
