#include "shared_options.hpp"

#include <filesystem>

#include "interrupt.hpp"
#include "mazemark/external.hpp"
#include "mazemark/shell_words.hpp"
#include "mazemark/system/machine.hpp"

namespace mazemark::cli {
namespace {

constexpr unsigned max_threads = 1024;

std::uint64_t whole(const Options& options, const std::string& name, std::uint64_t min,
                    std::uint64_t max = UINT64_MAX) {
  return parse_whole(options.text(name), "--" + name, min, max);
}

Option list_option(std::string name, std::string help, std::string default_value) {
  return {std::move(name), "LIST", std::move(help), std::move(default_value), true};
}

using Definition = std::pair<std::string, std::string>;

Definition named(std::string_view text, std::string_view form) {
  const std::size_t equals = text.find('=');
  if (equals == std::string::npos) throw InputError("{}, not '{}'", form, excerpt(text));
  return {std::string(trim(text.substr(0, equals))), std::string(trim(text.substr(equals + 1)))};
}

void add_outsider(const Definition& definition, bool is_entry, Catalogue<SolverKind>& known,
                  Solvers& solvers) {
  const auto& [name, text] = definition;
  auto& [lineup, plan, files] = solvers;
  plan.commands[name] = text;
  if (is_entry) plan.entries.insert(name);
  // An entry is a path, even if it has spaces or no folder.
  const CommandLine command(is_entry ? shell_quoted(std::filesystem::path(".") / text) : text);
  const std::chrono::duration<double> timeout(plan.timeout);
  SolverKind kind = is_entry ? gppc_solver(name, command, timeout, interrupt_token())
                             : external_solver(name, command, timeout);
  if (plan.bounds.contains(name))
    kind.bound = [bound = plan.bounds[name]](const Arguments&, Rules) { return bound; };
  known.add(kind);
  lineup.solvers.push_back(known.choose(name));
  plan.programs.merge(command.checksums());
  for (const std::string& file : command.files()) files.push_back(file);
}

}  // namespace

OptionGroup sweep_group(const Catalogues& catalogues) {
  OptionGroup group{"Mazes to generate", {}};
  for (const auto& [name, role, value_name, help, default_value, read, write] : sweep_options()) {
    if (role == SweepOption::Role::rules) continue;
    const bool is_list = role == SweepOption::Role::axis;
    group.options.push_back({name, is_list ? "LIST" : value_name, help, default_value, is_list});
    if (name == "generator")
      group.options.back().help += ", of " + join(catalogues.generators.names(), ", ");
  }
  return group;
}

OptionValues sweep_values(const Options& options) {
  OptionValues values;
  for (const SweepOption& option : sweep_options()) {
    if (options.given(option.name)) values[option.name] = options.text(option.name);
  }
  return values;
}

Sweep sweep_from(const Options& options, const Catalogues& catalogues) {
  return requested_sweep(sweep_values(options), catalogues.generators, "--");
}

OptionGroup solver_options(const Catalogues& catalogues) {
  return {
      "Solvers",
      {list_option("solver", "NAME or NAME:KEY=VALUE, of " + join(catalogues.solvers.names(), ", "),
                   "dfs,bfs"),
       {"max-expanded", "N",
        "a search gives up past this many expansions (default: none; 10 million for backtrack, "
        "iddfs and ida-star)"},
       {"external",
        "NAME=COMMAND",
        "also run this program as a solver; no shell is used",
        {},
        true},
       {"gppc",
        "NAME=PROGRAM",
        "also run this built entry of the Grid-based Path Planning Competition",
        {},
        true},
       {"expect",
        "NAME=BOUND",
        "hold an outside solver to 'shortest', or to a factor such as 1.5 of it",
        {},
        true},
       {"timeout", "SECONDS", "for each maze, for an outside solver",
        fmt::format("{}", LineupPlan{}.timeout)}}};
}

std::vector<std::string> outsiders_in(const Options& options) {
  std::vector<std::string> names;
  for (const char* option : {"external", "gppc"}) {
    for (const std::string& definition : options.all(option))
      names.emplace_back(trim(split(definition, "=").front()));
  }
  return names;
}

Solvers solvers_from(const Options& options, const Catalogues& catalogues) {
  return solvers_from(options, catalogues, catalogues.solvers.choose_all(options.text("solver")));
}

Solvers solvers_from(const Options& options, const Catalogues& catalogues,
                     std::vector<Choice<SolverKind>> built_in) {
  if (options.given("timeout") && !options.given("external") && !options.given("gppc")) {
    throw InputError(
        "--timeout is for --external and --gppc solvers; --max-expanded bounds the others");
  }
  Solvers solvers;
  auto& [lineup, plan, files] = solvers;
  lineup.solvers = std::move(built_in);
  if (options.given("max-expanded")) lineup.max_expanded = whole(options, "max-expanded", 1);
  plan.timeout = parse_real(options.text("timeout"), "--timeout", 0.001, 1e6);

  for (const std::string& expectation : options.all("expect")) {
    const auto [name, bound] = named(expectation, "--expect takes NAME=shortest or NAME=FACTOR");
    plan.bounds[name] =
        lower_case(bound) == "shortest" ? 1 : parse_real(bound, "the factor of --expect", 1, 1e6);
  }
  Catalogue<SolverKind> known = catalogues.solvers;
  for (const std::string& definition : options.all("external"))
    add_outsider(named(definition, "--external takes NAME=COMMAND"), false, known, solvers);
  for (const std::string& definition : options.all("gppc"))
    add_outsider(named(definition, "--gppc takes NAME=PROGRAM"), true, known, solvers);
  for (const auto& [name, bound] : plan.bounds) {
    if (!plan.commands.contains(name))
      throw InputError("--expect names '{}', which is no --external or --gppc solver",
                       excerpt(name));
  }
  plan.solvers = labels_of(lineup.solvers);
  plan.max_expanded = lineup.max_expanded;
  return solvers;
}

OptionGroup move_options() {
  const SweepOption& moves =
      *std::ranges::find(sweep_options(), SweepOption::Role::rules, &SweepOption::role);
  return {"Moves", {{moves.name, moves.value_name, moves.help + " (default: 4; 8 for a .scen)"}}};
}

OptionGroup file_options() {
  return {"Reading files",
          {{"start", "ROW,COL", "the start, counted from 0"},
           {"goal", "ROW,COL", "the goal, counted from 0"},
           {"wall", "CHARS",
            "these characters are walls, and all others are floor or marks; for a picture, dark or "
            "light"},
           {"marks", "SG", "the start's character, then the goal's"},
           {"costs", "COSTS",
            "what cells cost: numbers for their own numbers or digits, a legend such as "
            "T=1.5,S=2, or a file with a symbol and a number on each line"},
           {"line", "A..B",
            "the maze is on these lines, counted from 1; or N, for one query of a .scen or JSON "
            "lines file, or one maze of a .npy"},
           {"map-dir", "FOLDER", "a further place to look for a scenario's map"}}};
}

Inputs inputs_from(const Options& options) {
  Inputs input{.paths = options.all(positional),
               .moves = options.if_given("moves", [](auto text) { return parse_rules(text); })};
  for (const std::string& name : read_option_names()) {
    try {
      if (options.given(name)) set_read_option(input.read, name, options.text(name));
    } catch (const InputError& error) {
      throw error.in("--" + name);
    }
  }
  return input;
}

Option force_option() { return {"force", "", "replace an earlier result"}; }

Option threads_option() { return {"threads", "N", "worker threads (default: all cores)"}; }

unsigned threads_from(const Options& options) {
  return options.given("threads") ? static_cast<unsigned>(whole(options, "threads", 1, max_threads))
                                  : os::granted_cores();
}

OptionGroup work_options(std::vector<Option> extra) {
  extra.insert(
      extra.end(),
      {force_option(),
       {"config", "FILE", "read options from lines of NAME = VALUE; the command line wins"},
       threads_option(),
       {"cells-in-flight", "N",
        "work on fewer mazes at once where they would hold more cells than this",
        std::to_string(RunOptions{}.cells_in_flight)}});
  return {"Output and work", std::move(extra)};
}

RunOptions run_options_from(const Options& options) {
  return {threads_from(options), whole(options, "cells-in-flight", 1)};
}

bool is_page(const std::string& path) {
  return lower_case(path).ends_with(".html") || lower_case(path).ends_with(".htm");
}

PictureKind picture_kind(const std::string& path, std::string_view option) {
  if (lower_case(path).ends_with(".png")) return PictureKind::png;
  if (lower_case(path).ends_with(".svg")) return PictureKind::svg;
  throw InputError("{} must end in .html, .png or .svg", option);
}

void forbid(const Options& options, const OptionGroup& group, std::string_view because) {
  for (const Option& option : group.options) {
    if (options.given(option.name)) throw InputError("--{} {}", option.name, because);
  }
}

void forbid_stray_words(const Options& options) {
  if (!options.given(positional)) return;
  throw InputError("unexpected argument '{}'; lists take commas, not spaces",
                   excerpt(options.all(positional).front()));
}

}  // namespace mazemark::cli
