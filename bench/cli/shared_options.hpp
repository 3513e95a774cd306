// The groups of options that several subcommands take, each beside the code that reads it.
#pragma once

#include "command.hpp"
#include "mazemark/picture.hpp"
#include "mazemark/plan.hpp"

namespace mazemark::cli {

OptionGroup sweep_group(const Catalogues& catalogues);
OptionValues sweep_values(const Options& options);
Sweep sweep_from(const Options& options, const Catalogues& catalogues);

struct Solvers {
  Lineup lineup;
  LineupPlan plan;
  /// A worker on another machine needs these files of the external solvers.
  std::vector<std::string> files;
};

OptionGroup solver_options(const Catalogues& catalogues);
Solvers solvers_from(const Options& options, const Catalogues& catalogues);
/// The outside solvers follow these, which take the place of `--solver`.
Solvers solvers_from(const Options& options, const Catalogues& catalogues,
                     std::vector<Choice<SolverKind>> built_in);
/// The names that `--external` and `--gppc` define.
std::vector<std::string> outsiders_in(const Options& options);

OptionGroup move_options();

OptionGroup file_options();
Inputs inputs_from(const Options& options);

Option force_option();
Option threads_option();
unsigned threads_from(const Options& options);
/// `extra` comes first.
OptionGroup work_options(std::vector<Option> extra);
RunOptions run_options_from(const Options& options);

/// Whether a file's name asks for HTML.
bool is_page(const std::string& path);
/// Gives the kind of picture that any other name asks for.
PictureKind picture_kind(const std::string& path, std::string_view option);

/// Throws if any option of the group was given.
void forbid(const Options& options, const OptionGroup& group, std::string_view because);
void forbid_stray_words(const Options& options);

}  // namespace mazemark::cli
