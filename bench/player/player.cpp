#include "mazemark/player.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "mazemark/formats.hpp"
#include "mazemark/terrain.hpp"

namespace mazemark {
namespace {

using Json = nlohmann::json;

constexpr std::string_view page =
#include "page.inc"
    ;
constexpr std::string_view data_slot = "{{data}}";

constexpr int longest_side = 1024;
constexpr std::uint64_t most_cells = 512 * 512;
constexpr std::size_t most_events = 4'000'000;

int number_of(Cell cell, const Grid& grid) { return cell.row * grid.width() + cell.col; }

/// Whole costs are written without a point, which halves their share of the page.
Json short_number(std::optional<double> cost) {
  if (!cost) return nullptr;
  const double rounded = std::round(*cost * 1e6) / 1e6;
  return rounded == std::floor(rounded) ? Json(std::llround(rounded)) : Json(rounded);
}

class Recording : public Trace {
 public:
  Recording(const Grid& grid, std::size_t& total) : grid_(grid), total_(total) {}

  void push_back(const Event& event) override {
    // Any other error would only be a row of this solver's.
    if (++total_ > most_events) throw Stopped();
    if (!grid_.contains(event.cell)) return;
    events_.push_back(8 * number_of(event.cell, grid_) + static_cast<int>(event.kind));
    if (event.kind != Event::Kind::generate && event.kind != Event::Kind::update) return;
    parents_.push_back(event.parent ? number_of(*event.parent, grid_) : -1);
    g_.push_back(short_number(event.g));
    h_.push_back(short_number(event.h));
  }

  /// Each event is eight times its cell plus its kind. Those that reach a cell also have a parent,
  /// a g and an h.
  [[nodiscard]] Json as_json() && {
    return {{"events", events_}, {"parents", parents_}, {"g", std::move(g_)}, {"h", std::move(h_)}};
  }

 private:
  const Grid& grid_;
  std::size_t& total_;
  std::vector<int> events_;
  std::vector<int> parents_;
  Json g_ = Json::array();
  Json h_ = Json::array();
};

Json search_json(const Choice<SolverKind>& solver, const Result& result, Json json) {
  constexpr std::array frontiers{"unknown", "walker",    "stack",    "queue",
                                 "wave",    "heap by f", "heap by h"};
  const auto& [solution, verdict, time_ns, preparation] = result;
  const auto or_null = [](auto count) { return count ? Json(*count) : Json(); };
  json.update({{"label", solver.label()},
               {"kind", solver.kind.name},
               {"summary", solver.kind.summary},
               {"frontier", frontiers.at(static_cast<std::size_t>(solver.kind.frontier))},
               {"status", to_string(verdict.status)},
               {"reason", split(verdict.reason, ";\n").front()},
               {"length", verdict.cost ? short_number(verdict.cost->value()) : Json()},
               {"visited", or_null(solution.counts.visited)},
               {"expanded", or_null(solution.counts.expanded)},
               {"fault", or_null(verdict.step)},
               {"path", Json::array()}});
  for (const Cell cell : solution.path) json["path"].push_back({cell.row, cell.col});
  return json;
}

/// Each cell has its cost, and its shade as a percentage. A wall has 0 for both.
Json terrain_json(const Grid& grid) {
  const Terrain* const terrain = grid.terrain();
  if (terrain == nullptr) return nullptr;
  Json costs;
  Json shades;
  for (int row = 0; row < grid.height(); ++row) {
    for (const double cost : terrain->row(row)) {
      costs.push_back(short_number(cost == Terrain::wall ? 0 : cost));
      shades.push_back(cost == Terrain::wall ? 0 : std::lround(100 * terrain->shade(cost)));
    }
  }
  return {
      {"costs", costs}, {"shades", shades}, {"least", terrain->least()}, {"most", terrain->most()}};
}

/// The text then cannot end its script element, whatever a user has called a file.
std::string inert(const Json& json) {
  std::string text;
  for (const char c : json.dump(-1, ' ', false, Json::error_handler_t::replace)) {
    if (c == '<') {
      text += "\\u003c";
    } else {
      text += c;
    }
  }
  return text;
}

}  // namespace

void require_playable(Size size) {
  if (size.cells() <= most_cells && std::max(size.width, size.height) <= longest_side) return;
  throw InputError("the step player takes at most {} cells, and {} a side, but the maze is {}",
                   most_cells, longest_side, to_string(size))
      .advising("give {}", {{"picture", "FILE.png"}});
}

PlayerPage record_searches(const std::string& title, const Instance& maze, const Lineup& lineup,
                           std::span<const Door> doors, const std::stop_token& stop) {
  const Grid& grid = *maze.grid;
  require_playable(grid.size());
  std::size_t total = 0;
  std::vector<Recording> recordings(lineup.solvers.size(), {grid, total});
  std::vector<Trace*> traces(recordings.size());
  std::ranges::transform(recordings, traces.begin(), [](Recording& each) { return &each; });
  Results results;
  try {
    results = Referee(lineup).judge(maze, {.traces = traces, .stop = stop});
  } catch (const Stopped&) {
    if (total <= most_events) throw;
    throw InputError("the searches have over {} events, past the limit of the step player",
                     most_events)
        .advising("give fewer solvers, or {}", {{"max-expanded", "100000"}});
  }

  Json data{{"title", title},
            {"moves", direction_count(maze.moves)},
            {"rules", maze.moves.parameters()},
            {"start", number_of(maze.start, grid)},
            {"goal", number_of(maze.goal, grid)},
            {"shortest", results.optimal ? short_number(results.optimal->value()) : Json()},
            {"terrain", terrain_json(grid)},
            {"doors", Json::array()}};
  for (int row = 0; row < grid.height(); ++row) data["rows"].push_back(draw_row(grid, row));
  for (const auto [from, to] : doors)
    data["doors"].push_back({number_of(from, grid), number_of(to, grid)});
  for (std::size_t i = 0; i < recordings.size(); ++i) {
    data["searches"].push_back(
        search_json(lineup.solvers[i], results.by_solver[i], std::move(recordings[i]).as_json()));
  }
  return {std::move(results),
          std::string(page).replace(page.find(data_slot), data_slot.size(), inert(data))};
}

}  // namespace mazemark
