#include "mazemark/scenario.hpp"

#include "console.hpp"
#include "interrupt.hpp"
#include "shared_options.hpp"

namespace mazemark::cli {
namespace {

namespace fs = std::filesystem;

/// The readers of other programs take a map's name as one word.
bool breaks_name(char c) { return std::string_view(" \t\r\n;,\"\\").find(c) != std::string::npos; }

bool can_be_named(const std::string& path, const MazeFile& file) {
  return file.format == movingai_map_format && path.ends_with(".map") &&
         std::ranges::none_of(path, breaks_name);
}

ExitStatus execute_scenario(const Options& options, const Catalogues& /*catalogues*/) {
  const Inputs inputs = inputs_from(options);
  if (inputs.paths.size() != 1 || !options.given("out"))
    throw InputError("give one maze file, and --out FILE.scen");
  const std::uint64_t seed = parse_whole(options.text("seed"), "--seed");
  const std::string& path = inputs.paths[0];
  ReadOptions any_ends = inputs.read;
  any_ends.expects_path = false;
  const MazeFile file = parse_mazes(read_file(path), path, any_ends);
  if (file.queries.size() > 1)
    throw InputError("{} holds {} mazes or queries; choose one with --line", path,
                     file.queries.size());
  const auto grid = file.queries[0].instance.grid;
  if (grid->terrain() != nullptr) {
    throw InputError("a scenario and its map have no place for the costs of terrain")
        .advising("draw it on the flat map, and give {} when you run it", {{"costs"}});
  }

  const fs::path out = options.text("out");
  const fs::path folder = fs::absolute(out).parent_path();
  OutputFile scenario(out, options.given("force"));
  std::string map_name = path == "-" ? "" : fs::relative(path, folder);
  // A reader takes a map of that name beside the scenario first.
  const fs::path namesake = folder / fs::path(map_name).filename();
  const bool needs_copy =
      !can_be_named(map_name, file) || (fs::exists(namesake) && !fs::equivalent(namesake, path));
  std::optional<OutputFile> copy;
  if (needs_copy) {
    map_name = out.stem().string() + (out.stem().extension() == ".map" ? "" : ".map");
    std::ranges::replace_if(map_name, breaks_name, '_');
    if (out.filename() == map_name)
      throw InputError("{} would be its map's name too; end it in .scen", out.string());
    copy.emplace(folder / map_name, options.given("force"));
  }

  std::string text = "version 1\n";
  const auto queries = draw_scenario(grid, seed, interrupt_token());
  for (const auto& [query, cost] : queries)
    text += write_movingai_query(query, map_name, cost.value());
  if (copy) copy->finish(write_movingai_map(*grid));
  scenario.finish(text);
  log_info(fmt::format("{} has {} queries on {}", out.string(), queries.size(), map_name));
  return exit_done;
}

}  // namespace

Command scenario_command() {
  return {.name = "scenario",
          .synopsis = "FILE --out FILE.scen [OPTIONS]",
          .summary = "Draw Moving AI queries for any maze file",
          .common = {"out", "seed"},
          .options = {{"Output",
                       {{"out", "FILE.scen",
                         "the scenario; a maze that is no .map is also written beside it as one"},
                        {"seed", "N", "the same seed gives the same queries", "1"},
                        force_option()}},
                      file_options()},
          .examples = {"arena.map --out arena.map.scen", "floor-plan.png --seed 2 --out plan.scen"},
          .run = execute_scenario};
}

}  // namespace mazemark::cli
