#pragma once

#include <functional>

#include "mazemark/cli.hpp"
#include "mazemark/options.hpp"

namespace mazemark::cli {

enum ExitStatus : std::uint8_t {
  exit_done = 0,
  exit_no_path = 1,
  exit_low_mark = 1,
  exit_bad_input = 2,
  exit_failed = 3,
  /// A shell reports this of a program that SIGPIPE has ended.
  exit_reader_gone = 141,
};

struct Command {
  std::string name;
  /// The synopsis follows the name in the usage line.
  std::string synopsis{};
  std::string summary;
  /// The help opens with the options of these names.
  std::vector<std::string> common{};
  std::vector<OptionGroup> options{};
  std::vector<std::string> examples{};
  std::function<ExitStatus(const Options&, const Catalogues&)> run{};
  const char* positional_name = positional;
  /// If another program carries it out, these words take the place of `mazemark NAME`.
  std::vector<std::string> program{};
};

Command run_command(const Catalogues& catalogues);
Command generate_command(const Catalogues& catalogues);
Command evolve_command(const Catalogues& catalogues);
Command solve_command(const Catalogues& catalogues);
Command collect_command(const Catalogues& catalogues);
Command draw_command();
Command grade_command();
Command scenario_command();
Command list_command();
Command merge_command();
Command completion_command();

}  // namespace mazemark::cli
