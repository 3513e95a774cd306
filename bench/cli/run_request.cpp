#include "run_request.hpp"

#include "console.hpp"
#include "mazemark/corpus.hpp"
#include "mazemark/external.hpp"
#include "mazemark/shell_words.hpp"
#include "mazemark/system/process.hpp"
#include "python_commands.hpp"
#include "shared_options.hpp"

namespace mazemark::cli {
namespace {

std::pair<Source, Plan> mazes_from(const Options& options, const Catalogues& catalogues) {
  if (!options.given(positional)) {
    forbid(options, file_options(), "is for maze files, but none is given");
    const Sweep sweep = sweep_from(options, catalogues);
    return {sweep_source(sweep, catalogues.generators), {sweep}};
  }
  forbid(
      options, sweep_group(catalogues),
      fmt::format(
          "is for generated mazes, but '{}' is given as an input (lists take commas, not spaces)",
          options.all(positional).front()));
  const Inputs inputs = inputs_from(options);
  Source source = open_inputs(inputs, catalogues.generators, import_dataset,
                              options.given("input-root") ? options.text("input-root") : "/");
  const InputPlan plan{inputs, source.inventory().checksum};
  return {std::move(source), {plan}};
}

/// An algorithm that a user has added in C++ is a part of this very program.
template <class Kind>
void add_own_code(const std::vector<Choice<Kind>>& chosen, const Catalogue<Kind>& built_in,
                  LineupPlan& plan) {
  for (const Choice<Kind>& choice : chosen) {
    const auto is_same = [&](const Kind& kind) {
      return kind.name == choice.kind.name && kind.summary == choice.kind.summary;
    };
    if (!plan.commands.contains(choice.kind.name) && std::ranges::none_of(built_in.all(), is_same))
      plan.programs[choice.kind.name] = checksum_of_file(os::own_paths().front());
  }
}

}  // namespace

std::vector<OptionGroup> run_options(const Catalogues& catalogues, OptionGroup last) {
  return {sweep_group(catalogues),
          file_options(),
          move_options(),
          solver_options(catalogues),
          work_options(
              {csv_option(), {"resume", "", "go on with a CSV that was cut off, or start it"}}),
          std::move(last)};
}

RunRequest run_request_from(const Options& options, const Catalogues& catalogues) {
  auto [lineup, lineup_plan, solver_files] = solvers_from(options, catalogues);
  const RunOptions run_options = run_options_from(options);
  Destination destination = destination_from(options);
  const auto shard = options.if_given("shard", parse_shard);
  auto [source, plan] = mazes_from(options, catalogues);
  lineup.require_support(source.inventory().moves, source.inventory().ground);
  add_own_code(lineup.solvers, builtin_solvers(), lineup_plan);
  if (const Sweep* sweep = plan.sweep()) {
    add_own_code(catalogues.generators.choose_all(join(sweep->generators, ",")),
                 builtin_generators(), lineup_plan);
  }
  plan.lineup = lineup_plan;
  plan.shard = shard;
  Manifest manifest = start_manifest(std::move(plan), source.size(), run_options.threads);
  manifest.describes = std::filesystem::path(destination.path.value_or("")).filename();
  return {std::move(source),      std::move(lineup), std::move(manifest),
          std::move(destination), run_options,       std::move(solver_files)};
}

Option csv_option() {
  return {"out", "CSV", "the results, with NAME.meta.json beside them (default: standard output)"};
}

Destination destination_from(const Options& options) {
  using enum Destination::IfExists;
  if (options.given("force") && options.given("resume"))
    throw InputError("--force starts anew and --resume goes on; give one of them");
  Destination destination{.if_exists = options.given("force")    ? replace
                                       : options.given("resume") ? resume
                                                                 : refuse};
  if (options.given("out") && options.text("out") != "-") destination.path = options.text("out");
  if (destination.if_exists == resume && (!destination.path || os::is_stream(*destination.path)))
    throw InputError("--resume needs --out with the name of a file");
  return destination;
}

void name_next_command(const Destination& destination, bool is_shard) {
  if (!destination.path || os::is_stream(*destination.path) || !is_read_by_a_person()) return;
  if (is_shard) return log_info("next, once every shard has run: mazemark merge CSV... --out CSV");
  // A name that begins with a dash would be taken for an option.
  const std::string csv = (destination.path->starts_with('-') ? "./" : "") + *destination.path;
  const std::string page = std::filesystem::path(csv).replace_extension(".html");
  const bool replaces =
      destination.if_exists == Destination::IfExists::replace && std::filesystem::exists(page);
  log_info(fmt::format("next: mazemark report {} --out {}{}", shell_quoted(csv), shell_quoted(page),
                       replaces ? " --force" : ""));
}

ExitStatus report(const Tally& tally, const Destination& destination) {
  if (tally.published > 0)
    log_info(
        fmt::format("{} of {} published costs agree", tally.published_rightly, tally.published));
  if (destination.path) log_info(fmt::format("{} has {} rows", *destination.path, tally.rows));
  if (tally.failed_rows > 0)
    throw WorkError("{} of {} rows are invalid or crashed", tally.failed_rows, tally.rows);
  return exit_done;
}

}  // namespace mazemark::cli
