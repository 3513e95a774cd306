// Where `run` and `merge` put their rows, and what they say afterwards.
#pragma once

#include "command.hpp"
#include "console.hpp"
#include "mazemark/run.hpp"

namespace mazemark::cli {

inline Option csv_option() {
  return {"out", "CSV", "the results, with NAME.meta.json beside them (default: standard output)"};
}

inline Destination destination_from(const Options& options) {
  using enum Output::IfExists;
  if (options.given("force") && options.given("resume"))
    throw InputError("--force starts anew and --resume goes on; give one of them");
  Destination destination{.if_exists = options.given("force")    ? replace
                                       : options.given("resume") ? keep
                                                                 : refuse};
  if (options.given("out") && options.text("out") != "-") destination.path = options.text("out");
  return destination;
}

inline ExitStatus report(const RunTally& tally, const Destination& destination) {
  if (destination.path) log_info(fmt::format("{} has {} rows", *destination.path, tally.rows));
  if (tally.published > 0) {
    log_info(fmt::format("{} of {} published costs agree",
                         tally.published - tally.published_otherwise, tally.published));
  }
  if (tally.failed_rows > 0)
    throw WorkError("{} of {} rows are invalid or crashed", tally.failed_rows, tally.rows);
  return exit_done;
}

}  // namespace mazemark::cli
