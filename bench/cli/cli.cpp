#include "mazemark/cli.hpp"

#include <algorithm>
#include <filesystem>

#include "command.hpp"
#include "console.hpp"
#include "help.hpp"
#include "interrupt.hpp"
#include "mazemark/input_record.hpp"
#include "mazemark/provenance.hpp"
#include "mazemark/shell_words.hpp"
#include "mazemark/staged_file.hpp"
#include "python_commands.hpp"

namespace mazemark {
namespace {

using namespace cli;

bool is_help(std::string_view argument) { return argument == "--help" || argument == "-h"; }

std::vector<CommandGroup> command_groups(const Catalogues& catalogues) {
  return {
      {"Compare searches",
       {run_command(catalogues),
        analysis_command("report", "Explain the rows on one page, with pictures and charts"),
        analysis_command("summary", "Tabulate each solver's means"),
        analysis_command("compare", "Test two solvers, or two runs, maze by maze"),
        analysis_command("plot", "Draw one figure for a paper")}},
      {"Look at one maze, and teach", {solve_command(catalogues), draw_command(), grade_command()}},
      {"Find hard mazes",
       {analysis_command("worst", "List the mazes of a run on which a solver did worst"),
        evolve_command(catalogues)}},
      {"Make mazes to keep",
       {generate_command(catalogues),
        program_command("dataset", "Make, convert, audit and score datasets for models"),
        scenario_command()}},
      {"Run long sweeps",
       {program_command("cluster", "Run a sweep in shards, here or on a Dask cluster"),
        merge_command()}},
      {"Look things up",
       {list_command(),
        {.name = "help",
         .synopsis = "[COMMAND]",
         .summary = "Show a command's options and examples",
         .examples = {"run"}},
        completion_command()}},
      {"", {collect_command(catalogues)}}};
}

const Command& command_named(const std::string& name, const std::vector<CommandGroup>& groups) {
  std::vector<std::string> listed;
  for (const auto& [title, commands] : groups) {
    for (const Command& command : commands) {
      if (command.name == lower_case(name)) return command;
      if (!title.empty()) listed.push_back(command.name);
    }
  }
  throw InputError("unknown command '{}'{}; known: {}", excerpt(name), did_you_mean(name, listed),
                   join(listed, ", "));
}

ExitStatus dispatch(std::vector<std::string> arguments, const Catalogues& catalogues) {
  const std::vector<CommandGroup> groups = command_groups(catalogues);
  if (arguments.empty()) throw InputError("name a command.\n\n{}", overview(groups));
  if (lower_case(arguments.front()) == "help") {
    arguments.erase(arguments.begin());
    arguments.emplace_back("--help");
  }
  const std::string name = arguments.front();
  arguments.erase(arguments.begin());
  if (is_help(name) || name == "--version") {
    print(is_help(name) ? overview(groups) : fmt::format("mazemark {}\n", version()));
    return exit_done;
  }

  const Command& command = command_named(name, groups);
  // The other program would inherit the signals that we block.
  if (!command.program.empty()) hand_over(command, arguments);
  watch_for_interrupts();
  if (std::ranges::any_of(arguments, is_help)) {
    print(help_of(command));
    return exit_done;
  }
  const InputRecord inputs;
  const Options options(command.options, arguments, command.positional_name);
  choose_log_format(options);
  return command.run(options, catalogues);
}

std::string as_option(const Remedy& remedy) {
  if (remedy.value.empty()) return "--" + remedy.setting;
  return fmt::format("--{} {}", remedy.setting, shell_quoted(remedy.value));
}

}  // namespace

int run_command_line(int argc, char** argv, const Catalogues& catalogues) {
  try {
    return dispatch({argv + 1, argv + argc}, catalogues);
  } catch (const os::ReaderGone&) {
    return exit_reader_gone;
  } catch (const Stopped&) {
    return report_interrupt();
  } catch (const InputError& error) {
    log_error(error.message(as_option));
    return exit_bad_input;
  } catch (const WorkError& error) {
    log_error(error.message(as_option));
  } catch (const std::filesystem::filesystem_error& error) {
    log_error(fmt::format("{}: {}", error.path1().string(), error.code().message()));
    return exit_bad_input;
  } catch (const std::bad_alloc&) {
    log_error("out of memory; try a smaller --size or --cells-in-flight");
  } catch (const std::exception& error) {
    log_error(error.what());
  }
  return exit_failed;
}

}  // namespace mazemark
