// The signals that end a job. The program owns them, so that the libraries need not.
#pragma once

#include <mutex>
#include <stop_token>

#include "mazemark/staged_file.hpp"

namespace mazemark::cli {

/// Turns the signals into a stop request. If the work has not ended a moment later, as in the
/// middle of a long search, the process ends at once. A closed pipe or a file-size limit becomes
/// an error from the write. Call this before any thread starts.
void watch_for_interrupts();

std::stop_token interrupt_token();
/// Tells the user of the interrupt, and returns the exit status for its signal.
int report_interrupt();

/// The process is not ended while this is held, so that a write is never torn.
[[nodiscard]] std::unique_lock<std::timed_mutex> defer_interrupt();

/// The message of an interrupt says this of the output.
void note_on_interrupt(std::string note);

/// A claimed file whose draft is removed even if an interrupt ends the process at once.
class OutputFile : public StagedFile {
 public:
  OutputFile(std::string path, bool may_replace);
  /// Adds the last bytes and commits. An interrupt waits for that.
  void finish(std::string_view bytes = {},
              std::unique_lock<std::timed_mutex> uninterrupted = defer_interrupt());
};

}  // namespace mazemark::cli
