#include <algorithm>
#include <filesystem>

#include "console.hpp"
#include "interrupt.hpp"
#include "mazemark/corpus.hpp"
#include "mazemark/goal_field.hpp"
#include "mazemark/picture.hpp"
#include "one_maze.hpp"
#include "python_commands.hpp"
#include "shared_options.hpp"

namespace mazemark::cli {
namespace {

constexpr std::uint64_t most_printed = 1000;
constexpr int longest_printed_side = 301;

constexpr int longest_numbered_side = 41;

/// Makes exercises as the options ask.
class Setter {
 public:
  Setter(const Options& options, const Catalogues& catalogues)
      : options_(options), is_page_(is_page(options.text("out"))) {
    if (!options.given("solver")) return;
    lineup_.solvers = catalogues.solvers.choose_all(options.text("solver"));
    if (lineup_.solvers.size() > 1)
      throw InputError("a key shows one search; solve --picture shows several side by side");
  }

  void admit(Size size, Rules moves, Ground ground) const {
    const int side = std::max(size.width, size.height);
    lineup_.require_support(moves, ground);
    if (!lineup_.solvers.empty() && side > longest_numbered_side) {
      throw InputError("the numbers of visits fit at most {} cells a side, but a maze is {}",
                       longest_numbered_side, to_string(size));
    }
    if (is_page_ && side > longest_printed_side) {
      throw InputError(
          "a page takes at most {} cells a side, but a maze is {}; draw it as .png or .svg",
          longest_printed_side, to_string(size));
    }
  }

  [[nodiscard]] Exercise exercise_of(const Maze& maze) const {
    Exercise exercise{.maze = maze.instance,
                      .caption = caption_of(maze.origin),
                      .has_coordinates = options_.given("coordinates")};
    if (options_.given("solution") && lineup_.solvers.empty())
      exercise.path = shortest_path(maze.instance);
    if (lineup_.solvers.empty()) return exercise;
    auto [results, panels] = watch(maze.instance, lineup_, interrupt_token());
    const Status status = results.by_solver[0].verdict.status;
    if (status != Status::found && status != Status::no_path)
      throw InputError("{} ends with {} on {}", panels[0].title, to_string(status),
                       exercise.caption);
    exercise.path = std::move(panels[0].path);
    // A student cannot number the cells without the order of the neighbours.
    const auto& [kind, arguments] = lineup_.solvers[0];
    exercise.search = arguments.label();
    if (std::ranges::count(kind.parameters, "order", &Parameter::name) > 0 &&
        exercise.search.find("order=") == std::string::npos)
      exercise.search += ":order=" + arguments.text("order");
    exercise.visits = std::move(panels[0].visits);
    return exercise;
  }

 private:
  const Options& options_;
  bool is_page_;
  Lineup lineup_;
};

ExitStatus execute_draw(const Options& options, const Catalogues& catalogues) {
  const Setter setter(options, catalogues);
  const bool has_pages = is_page(options.text("out"));
  const PictureKind kind =
      has_pages ? PictureKind::svg : picture_kind(options.text("out"), "--out");
  if (!has_pages && options.given(positional) &&
      std::filesystem::is_directory(options.all(positional).front()))
    throw InputError("a picture is of one maze; draw a folder as pages, with --out FILE.html");
  std::vector<Exercise> exercises;
  std::optional<OutputFile> out;
  const auto claim = [&] { out.emplace(options.text("out"), options.given("force")); };
  if (!has_pages || !options.given(positional) || options.given("maze") ||
      options.given("generator")) {
    const auto admit = [&](Size size, Rules moves, Ground ground) {
      setter.admit(size, moves, ground);
      claim();
    };
    const OneMaze chosen = one_maze_from(options, catalogues, admit);
    exercises = {setter.exercise_of(chosen.maze)};
    if (!has_pages)
      log_info(chosen.description + (exercises[0].path == Path() ? " has no path" : ""));
  } else {
    forbid(options, one_maze_options(), "needs --generator");
    const Source source = open_inputs(inputs_from(options), catalogues.generators, import_dataset);
    if (source.size() > most_printed)
      throw InputError("pages take at most {} mazes, but there are {}", most_printed,
                       source.size());
    for (const std::string& caveat : source.caveats) log_warning(caveat);
    claim();
    for (Source::Reader reader(source); exercises.size() < source.size();) {
      const Maze maze = reader.at(exercises.size()).load({});
      setter.admit(maze.instance.grid->size(), maze.instance.moves, maze.instance.grid->ground());
      exercises.push_back(setter.exercise_of(maze));
    }
  }
  if (has_pages) {
    const bool has_key = options.given("solution") || options.given("solver");
    log_info(fmt::format("the pages have {} maze{}{}", exercises.size(),
                         exercises.size() == 1 ? "" : "s",
                         has_key ? ", and then an answer key" : "; --solution adds an answer key"));
  }
  out->finish(has_pages ? draw_pages(exercises) : draw_maze(exercises[0], kind));
  return exit_done;
}

}  // namespace

Command draw_command() {
  return {
      .name = "draw",
      .synopsis = "(INPUT | --maze ID | --generator NAME) --out FILE [OPTIONS]",
      .summary = "Draw one maze, or many as pages to print",
      .common = {"generator", "size", "out", "solution"},
      .options = {{"Output",
                   {{"out", "FILE", "one maze as .svg or .png, or any number as A4 pages in .html"},
                    {"solution", "", "show a shortest path; pages get an answer key at their end"},
                    {"solver", "NAME",
                     "show this search's path, and number the cells in the order of its visits"},
                    {"coordinates", "",
                     "number the rows and columns, and draw every cell as a square"},
                    force_option()}},
                  one_maze_options(),
                  file_options(),
                  move_options()},
      .examples = {"--generator kruskal --size 21 --out maze.svg",
                   "homework --coordinates --solver bfs --out homework.html"},
      .run = execute_draw};
}

}  // namespace mazemark::cli
