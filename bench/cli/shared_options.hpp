// The groups of options that several subcommands take, each beside the code that reads it.
#pragma once

#include "command.hpp"
#include "mazemark/inputs.hpp"
#include "mazemark/pipeline.hpp"
#include "mazemark/referee.hpp"
#include "mazemark/sweep.hpp"

namespace mazemark::cli {

OptionGroup sweep_options(const Catalogues& catalogues);
Sweep sweep_from(const Options& options, const Catalogues& catalogues);

OptionGroup solver_options(const Catalogues& catalogues);
Lineup lineup_from(const Options& options, const Catalogues& catalogues);

OptionGroup move_options();

OptionGroup file_options();
InputOptions input_options_from(const Options& options);

Option force_option();
/// `extra` comes first.
OptionGroup work_options(std::vector<Option> extra);
Parallelism parallelism_from(const Options& options);

/// Throws if any option of the group was given.
void forbid(const Options& options, const OptionGroup& group, std::string_view because);
void forbid_stray_words(const Options& options);

}  // namespace mazemark::cli
