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

void require_printable(Size size) {
  if (std::max(size.width, size.height) <= longest_printed_side) return;
  throw InputError(
      "a page takes at most {} cells a side, but a maze is {}; draw it as .png or .svg",
      longest_printed_side, to_string(size));
}

void write_pages(const Options& options, const Catalogues& catalogues) {
  std::vector<Maze> mazes;
  std::optional<OutputFile> out;
  const auto claim = [&] { out.emplace(options.text("out"), options.given("force")); };
  if (!options.given(positional) || options.given("maze") || options.given("generator")) {
    const auto admit = [&](Size size, Rules, Ground) {
      require_printable(size);
      claim();
    };
    mazes = {one_maze_from(options, catalogues, admit).maze};
  } else {
    forbid(options, one_maze_options(), "needs --generator");
    const Source source = open_inputs(inputs_from(options), catalogues.generators, import_dataset);
    if (source.size() > most_printed)
      throw InputError("pages take at most {} mazes, but there are {}", most_printed,
                       source.size());
    for (const std::string& caveat : source.caveats) log_warning(caveat);
    claim();
    Source::Reader reader(source);
    while (mazes.size() < source.size()) {
      mazes.push_back(reader.at(mazes.size()).load({}));
      require_printable(mazes.back().instance.grid->size());
    }
  }
  std::vector<Path> paths(options.given("solution") ? mazes.size() : 0);
  for (std::size_t i = 0; i < paths.size(); ++i) paths[i] = shortest_path(mazes[i].instance);
  log_info(
      fmt::format("the pages have {} maze{}{}", mazes.size(), mazes.size() == 1 ? "" : "s",
                  paths.empty() ? "; --solution adds an answer key" : ", and then an answer key"));
  out->finish(draw_pages(mazes, paths));
}

void write_picture(const Options& options, const Catalogues& catalogues) {
  const PictureKind kind = picture_kind(options.text("out"), "--out");
  if (options.given(positional) && std::filesystem::is_directory(options.all(positional).front()))
    throw InputError("a picture is of one maze; draw a folder as pages, with --out FILE.html");
  std::optional<OutputFile> out;
  const auto [maze, description, notes] = one_maze_from(
      options, catalogues,
      [&](Size, Rules, Ground) { out.emplace(options.text("out"), options.given("force")); });
  const Path path = options.given("solution") ? shortest_path(maze.instance) : Path();
  log_info(description + (options.given("solution") && path.empty() ? " has no path" : ""));
  out->finish(draw_maze(maze.instance, path, kind));
}

ExitStatus execute_draw(const Options& options, const Catalogues& catalogues) {
  (is_page(options.text("out")) ? write_pages : write_picture)(options, catalogues);
  return exit_done;
}

}  // namespace

Command draw_command() {
  return {
      .name = "draw",
      .synopsis = "(INPUT | --maze ID | --generator NAME) --out FILE [OPTIONS]",
      .summary = "Draw one maze with no search, or many as pages to print",
      .common = {"generator", "size", "out", "solution"},
      .options = {{"Output",
                   {{"out", "FILE", "one maze as .svg or .png, or any number as A4 pages in .html"},
                    {"solution", "", "show a shortest path; pages get an answer key at their end"},
                    force_option()}},
                  one_maze_options(),
                  file_options(),
                  move_options()},
      .examples = {"--generator kruskal --size 21 --out maze.svg",
                   "homework --solution --out homework.html"},
      .run = execute_draw};
}

}  // namespace mazemark::cli
