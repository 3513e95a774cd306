#include "subject.hpp"

#include "shared_options.hpp"

namespace mazemark::cli {
namespace {

Subject rebuild(const MazeId& id, const ReadOptions& overrides, const Catalogues& catalogues) {
  if (!overrides.wall.empty() || !overrides.marks.empty() || overrides.lines)
    throw InputError("--wall, --marks and --line are for maze files, not for generated mazes");
  const Recipe recipe(settings_of(id, catalogues.generators));
  Instance instance = recipe.build(id.draw);
  instance.start = overrides.start.value_or(instance.start);
  instance.goal = overrides.goal.value_or(instance.goal);
  require_open_endpoints(instance);
  return {{recipe.id(id.draw), instance}, to_string(recipe.id(id.draw))};
}

/// Options on the command line win over those in the id.
Subject read(FileId id, const ReadOptions& given) {
  for (const auto& [name, value] : given.settings()) id.options.set(name, value);
  const MazeFile file = read_one_maze(id);
  Subject subject{{id, file.queries.at(0).instance},
                  fmt::format("{} ({})", id.path, file.format),
                  file.maps,
                  file.notes};
  subject.files.push_back(id.path);
  return subject;
}

/// This is the first maze that `run` would make with these options.
MazeId first_of_sweep(const Options& options, const Catalogues& catalogues) {
  const Sweep sweep{.generators = {options.text("generator")},
                    .sizes = {parse_size(options.text("size"))},
                    .densities = {parse_density(options.text("density"))},
                    .endpoints = {parse_endpoint_rule(options.text("endpoints"))},
                    .seed = parse_whole(options.text("seed"), "--seed")};
  if (sweep.endpoints.front().kind != EndpointRule::apart) return sweep.id_at(0);
  return std::get<MazeId>(sweep_source(sweep, catalogues.generators).at(0).origin);
}

}  // namespace

OptionGroup subject_options() {
  return {"A generated maze",
          {{"maze", "ID", "rebuild the maze with this id"},
           {"generator", "NAME", "make one maze, with the next four options"},
           {"size", "SIZE", "N or WIDTHxHEIGHT, in cells, walls included", "31"},
           {"density", "SHARE", "the wall fraction, or native", "native"},
           {"endpoints", "RULE", "as for run", "connected"},
           {"seed", "N", "another seed gives another maze", "1"}}};
}

Subject subject_from(const Options& options, const Catalogues& catalogues,
                     void (*require_size)(Size)) {
  const auto files = options.all(positional);
  if (files.size() + options.all("maze").size() + options.all("generator").size() != 1)
    throw InputError(
        "give one maze: a file, '-' for standard input, --maze ID or --generator NAME");
  for (const char* name : {"size", "density", "endpoints", "seed"}) {
    if (options.given(name) && !options.given("generator"))
      throw InputError("--{} needs --generator", name);
  }
  const Inputs input = inputs_from(options);
  const Origin origin = options.given("generator") ? first_of_sweep(options, catalogues)
                        : options.given("maze")    ? parse_origin(options.text("maze"))
                                                   : FileId{files.front()};
  const auto* const id = std::get_if<MazeId>(&origin);
  if (id != nullptr && require_size != nullptr) require_size(id->size);
  Subject subject = id != nullptr ? rebuild(*id, input.read, catalogues)
                                  : read(std::get<FileId>(origin), input.read);
  subject.maze.instance.moves = input.moves.value_or(subject.maze.instance.moves);
  return subject;
}

}  // namespace mazemark::cli
