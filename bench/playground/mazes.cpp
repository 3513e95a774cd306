// Makes the page's one maze, and turns it to and from text.
#include "mazemark/formats.hpp"
#include "mazemark/player.hpp"
#include "mazemark/terrain.hpp"
#include "requests.hpp"

namespace mazemark::playground {
namespace {

void require_drawable(Size size) {
  try {
    require_playable(size);
  } catch (const InputError& error) {
    throw error.advising("", {});  // Its advice is for the command line.
  }
}

Json maze_json(const Instance& maze, const std::vector<std::string>& notes) {
  const Grid& grid = *maze.grid;
  return {{"width", grid.width()},
          {"height", grid.height()},
          {"costs", lend(cell_costs(grid))},
          {"start", grid.size().number_of(maze.start)},
          {"goal", grid.size().number_of(maze.goal)},
          {"notes", notes}};
}

Json generated_json(const MazeId& id, const Instance& maze, const std::vector<std::string>& notes) {
  Json json = maze_json(maze, notes);
  json["id"] = to_string(id);
  if (id.layout.empty()) {
    json["options"] = values_of({.generators = {id.generator},
                                 .sizes = {id.size},
                                 .densities = {id.density},
                                 .endpoints = {id.endpoints},
                                 .seed = id.seed,
                                 .terrains = {id.terrain}});
  }
  return json;
}

Instance drawn_instance(const Json& maze) {
  const Size size = checked_size(maze.at("width"), maze.at("height"));
  Grid grid(size);
  Numbers costs = borrow(maze.at("costs"));
  const bool is_flat =
      std::ranges::all_of(costs, [](double cost) { return cost == 0 || cost == 1; });
  for (int number = 0; number < std::ssize(costs); ++number) {
    if (costs[number] > 0) grid.open(size.cell_at(number));
  }
  std::ranges::replace(costs, 0, Terrain::wall);
  if (!is_flat) lay_cell_costs(grid, costs.data());
  const Cell start = size.cell_at(maze.at("start"));
  const Cell goal = size.cell_at(maze.at("goal"));
  return {std::make_shared<const Grid>(std::move(grid)), start, goal};
}

/// A drawing has no room for the cost of a cell with a mark, nor for two marks on one cell.
bool can_be_drawn(const Instance& maze) {
  return maze.grid->terrain() == nullptr && maze.start != maze.goal;
}

}  // namespace

Json generate_maze(const Json& request) {
  Sweep sweep = requested_sweep(request, generators());
  if (sweep.groups() > 1) throw InputError("this is one maze, so it takes no lists");
  require_drawable(sweep.sizes.front());
  sweep.patience = 1;
  const Source source = sweep_source(sweep, generators());
  const Maze maze = source.at(0);
  return generated_json(std::get<MazeId>(maze.origin), maze.instance, source.caveats);
}

Json rebuild_maze(const Json& request) {
  const std::string text = request.at("id");
  if (text.starts_with(FileId::prefix))
    throw InputError("this id names a file, which the page cannot open; paste the file's text");
  const MazeId given = parse_maze_id(text);
  require_drawable(given.size);
  const auto [id, maze] = rebuild(given, generators());
  return generated_json(id, maze, {});
}

Json read_maze(const Json& request) {
  ReadOptions options;
  for (const auto& [name, value] : request.value("options", OptionValues())) {
    if (!value.empty()) set_read_option(options, name, value);
  }
  const std::string name = request.at("name");
  const MazeFile file = parse_typed_mazes(request.at("text").get<std::string>(), name, options);
  if (file.queries.size() != 1) {
    throw InputError("{} holds {} mazes", name, file.queries.size())
        .advising("choose one, as with {}", {{"line", std::to_string(file.queries.at(0).line)}});
  }
  const Instance& maze = file.queries[0].instance;
  require_drawable(maze.grid->size());
  Json json = maze_json(maze, file.notes);
  if (maze.moves != Rules()) json["moves"] = to_string(maze.moves);
  return json;
}

Instance instance_of(const Json& request) {
  const Json& maze = request.at("maze");
  Instance instance =
      maze.contains("id")
          ? rebuild(parse_maze_id(maze.at("id").get<std::string>()), generators()).second
          : drawn_instance(maze);
  instance.moves = parse_rules(request.at("moves").get<std::string>());
  return instance;
}

std::string file_name_for(const Instance& maze) {
  return can_be_drawn(maze) ? "maze.txt" : "maze.jsonl";
}

Json write_maze(const Json& request) {
  const Instance maze = instance_of(request);
  return {{"name", file_name_for(maze)},
          {"text", can_be_drawn(maze) ? write_text(maze) : write_json_line(maze)}};
}

}  // namespace mazemark::playground
