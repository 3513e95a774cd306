#include "interrupt.hpp"

#include <atomic>
#include <set>
#include <thread>

#include "console.hpp"
#include "mazemark/system/signals.hpp"

namespace mazemark::cli {
namespace {

struct Interrupt {
  std::stop_source source;
  std::atomic<int> status = 0;
  std::timed_mutex writing;
  std::mutex note_mutex;
  std::string note = "the output is incomplete";
  /// `writing` guards these.
  std::set<std::filesystem::path> drafts;
};

/// It is never destroyed, as the watching thread outlives `main`.
Interrupt& interrupt() {
  static auto* const state = new Interrupt;
  return *state;
}

void wind_down(int status) {
  constexpr std::chrono::milliseconds time_to_wind_down{500};
  // A write to a pipe that nobody reads would never let go.
  constexpr std::chrono::seconds longest_write{5};
  interrupt().status = status;
  interrupt().source.request_stop();
  std::this_thread::sleep_for(time_to_wind_down);
  // The lock is never given back, so that no write begins before the process ends.
  if (interrupt().writing.try_lock_for(longest_write)) {
    std::error_code left_to_the_next_writer;
    for (const auto& draft : interrupt().drafts) remove(draft, left_to_the_next_writer);
  }
  report_interrupt();
}

}  // namespace

void watch_for_interrupts() {
  try {
    os::take_over_signals(wind_down);
  } catch (const std::system_error& error) {
    throw WorkError("cannot start a thread: {}", error.what());
  }
}

std::stop_token interrupt_token() { return interrupt().source.get_token(); }

int report_interrupt() {
  const std::scoped_lock lock(interrupt().note_mutex);
  const std::string note = std::exchange(interrupt().note, "");
  if (!note.empty()) log_warning("interrupted; " + note);
  return interrupt().status;
}

std::unique_lock<std::timed_mutex> defer_interrupt() {
  return std::unique_lock(interrupt().writing);
}

void note_on_interrupt(std::string note) {
  const std::scoped_lock lock(interrupt().note_mutex);
  interrupt().note = std::move(note);
}

OutputFile::OutputFile(std::string path, bool may_replace)
    : StagedFile(std::move(path), may_replace) {
  const auto uninterrupted = defer_interrupt();
  interrupt().drafts.insert(draft());
}

void OutputFile::finish(std::string_view bytes,
                        std::unique_lock<std::timed_mutex> /*uninterrupted*/) {
  interrupt().drafts.erase(draft());
  write(bytes);
  seal();
  commit();
  note_on_interrupt(path() + " has been written");
}

}  // namespace mazemark::cli
