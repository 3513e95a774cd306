#include "one_maze.hpp"

#include "shared_options.hpp"

namespace mazemark::cli {
namespace {

OneMaze generated(const MazeId& id, const ReadOptions& overrides, const Catalogues& catalogues) {
  if (!overrides.wall.empty() || !overrides.marks.empty() || overrides.lines ||
      !overrides.costs.empty())
    throw InputError(
        "--wall, --marks, --costs and --line are for maze files, not for generated mazes");
  // An end that is outside needs no maze to be refused.
  for (const auto& [end, role] : {std::pair(overrides.start, "start"), {overrides.goal, "goal"}}) {
    if (end && (end->row >= id.size.height || end->col >= id.size.width))
      require_open_endpoint(Grid(id.size), *end, role);
  }
  auto [spelt, instance] = rebuild(id, catalogues.generators);
  instance.start = overrides.start.value_or(instance.start);
  instance.goal = overrides.goal.value_or(instance.goal);
  require_open_endpoints(instance);
  return {{spelt, instance}, caption_of(spelt)};
}

/// Options on the command line win over those in the id.
OneMaze read(FileId id, const ReadOptions& given) {
  for (const auto& [name, value] : given.settings()) set_read_option(id.options, name, value);
  const MazeFile file = read_one_maze(id);
  return {
      {id, file.queries.at(0).instance}, fmt::format("{} ({})", id.path, file.format), file.notes};
}

Sweep sweep_of_one(const Options& options, const Catalogues& catalogues) {
  OptionValues values = sweep_values(options);
  values["size"] = options.text("size");
  values.erase("moves");
  Sweep sweep = requested_sweep(values, catalogues.generators, "--");
  if (sweep.groups() > 1) throw InputError("this command takes one maze, so it takes no lists");
  return sweep;
}

/// This is the first maze that `run` would make. It may take redraws to find.
MazeId first_of(const Sweep& sweep, const Catalogues& catalogues) {
  if (sweep.endpoints.front().kind != EndpointRule::apart) return sweep.id_at(0);
  return std::get<MazeId>(sweep_source(sweep, catalogues.generators).at(0).origin);
}

}  // namespace

OptionGroup one_maze_options() {
  OptionGroup group{"A generated maze",
                    {{"maze", "ID", "rebuild the maze with this id"},
                     {"generator", "NAME", "make one maze, with the options below"}}};
  for (const auto& [name, role, value_name, help, default_value, read, write] : sweep_options()) {
    const bool shapes_a_maze = role == SweepOption::Role::axis || role == SweepOption::Role::seed;
    if (shapes_a_maze && name != "generator")
      group.options.push_back({name, value_name, help, std::string(split(*default_value, ",")[0])});
  }
  return group;
}

OneMaze one_maze_from(const Options& options, const Catalogues& catalogues,
                      const std::function<void(Size, Rules, Ground)>& admit) {
  const auto files = options.all(positional);
  if (files.size() + options.all("maze").size() + options.all("generator").size() != 1)
    throw InputError(
        "give one maze: a file, '-' for standard input, --maze ID or --generator NAME");
  for (const auto& [name, value] : sweep_values(options)) {
    if (name != "moves" && !options.given("generator"))
      throw InputError("--{} needs --generator", name);
  }
  const Inputs input = inputs_from(options);
  const auto sweep = options.if_given(
      "generator", [&](const std::string&) { return sweep_of_one(options, catalogues); });
  const Origin origin = sweep                   ? sweep->id_at(0)
                        : options.given("maze") ? parse_origin(options.text("maze"))
                                                : FileId{files.front()};
  const auto in_id = options.given("maze") ? rules_in(options.text("maze")) : std::nullopt;
  const std::optional<Rules> moves = input.moves ? input.moves : in_id;
  if (const auto* const file = std::get_if<FileId>(&origin)) {
    OneMaze chosen = read(*file, input.read);
    Instance& maze = chosen.maze.instance;
    maze.moves = moves.value_or(maze.moves);
    admit(maze.grid->size(), maze.moves, maze.grid->ground());
    return chosen;
  }
  const auto& id = std::get<MazeId>(origin);
  const Rules rules = moves.value_or(Rules());
  const auto terrain = terrain_kinds().choose(id.terrain);
  admit(id.size, rules, terrain.kind.ground(terrain.arguments));
  OneMaze chosen = generated(sweep ? first_of(*sweep, catalogues) : id, input.read, catalogues);
  chosen.maze.instance.moves = rules;
  chosen.description = id_with_rules(chosen.description, rules);
  return chosen;
}

}  // namespace mazemark::cli
