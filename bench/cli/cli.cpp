#include "mazemark/cli.hpp"

#include <algorithm>
#include <filesystem>

#include "command.hpp"
#include "console.hpp"
#include "interrupt.hpp"
#include "mazemark/provenance.hpp"
#include "mazemark/shell_words.hpp"
#include "mazemark/staged_file.hpp"

namespace mazemark {
namespace {

using namespace cli;

bool is_help(std::string_view argument) { return argument == "--help" || argument == "-h"; }

std::string overview(const std::vector<Command>& commands) {
  std::string text =
      "Generates mazes and benchmarks path-finding on them.\n\n"
      "Usage: mazemark COMMAND [OPTIONS]\n\nCommands:\n";
  for (const Command& command : commands) text += described(command.name, command.summary, 12);
  return text +
         "\n'mazemark COMMAND --help' has options and examples.\n'mazemark --version' has the "
         "version.\n";
}

std::string help(const Command& command) {
  std::string text = fmt::format("Usage: mazemark {} {}\n\n{}.\n{}\nExamples:\n", command.name,
                                 command.synopsis, command.summary, options_help(command.options));
  for (const std::string& example : command.examples) {
    // A line is broken only before an option, so that each stays beside its value.
    std::vector<std::string> parts{""};
    for (const std::string_view word : words(example)) {
      if (word.starts_with("--")) parts.emplace_back();
      parts.back() += fmt::format("{}{}", parts.back().empty() ? "" : " ", word);
    }
    std::erase(parts, "");
    text += wrapped("  mazemark " + command.name, parts, 6, " \\");
  }
  return text;
}

ExitStatus dispatch(std::vector<std::string> arguments, const Catalogues& catalogues) {
  const std::vector<Command> commands{run_command(catalogues),     generate_command(catalogues),
                                      solve_command(catalogues),   draw_command(),
                                      evolve_command(catalogues),  grade_command(),
                                      scenario_command(),          merge_command(),
                                      collect_command(catalogues), list_command()};
  if (arguments.empty()) throw InputError("name a command.\n\n{}", overview(commands));
  const std::string name = arguments.front();
  arguments.erase(arguments.begin());
  if (is_help(name) || name == "help") {
    print(overview(commands));
    return exit_done;
  }
  if (name == "--version") {
    print(fmt::format("mazemark {}\n", version()));
    return exit_done;
  }

  std::vector<std::string> names(commands.size());
  std::ranges::transform(commands, names.begin(), &Command::name);
  const Command& command = commands[parse_name(name, "command", names)];
  if (std::ranges::any_of(arguments, is_help)) {
    print(help(command));
    return exit_done;
  }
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
    watch_for_interrupts();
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
