#include "interrupt.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <thread>

#include "console.hpp"

namespace mazemark::cli {
namespace {

struct Interrupt {
  std::stop_source source;
  std::atomic<int> signal = 0;
  std::timed_mutex writing;
  std::mutex note_mutex;
  std::string note = "the output is incomplete";
};

/// It is never destroyed, as the watching thread outlives `main`.
Interrupt& interrupt() {
  static auto* const state = new Interrupt;
  return *state;
}

void watch(sigset_t signals) {
  constexpr std::chrono::milliseconds time_to_wind_down{500};
  // A write to a pipe that nobody reads would never let go.
  constexpr std::chrono::seconds longest_write{5};
  int signal = 0;
  sigwait(&signals, &signal);
  interrupt().signal = signal;
  interrupt().source.request_stop();
  std::this_thread::sleep_for(time_to_wind_down);
  const std::unique_lock no_more_writes(interrupt().writing, longest_write);
  _exit(report_interrupt());
}

}  // namespace

void watch_for_interrupts() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  try {
    std::thread(watch, signals).detach();
  } catch (const std::system_error& error) {
    throw WorkError("cannot start a thread: {}", error.what());
  }
}

std::stop_token interrupt_token() { return interrupt().source.get_token(); }

int report_interrupt() {
  const std::scoped_lock lock(interrupt().note_mutex);
  if (!interrupt().note.empty()) log_warning("interrupted; " + std::exchange(interrupt().note, ""));
  return 128 + interrupt().signal;
}

std::unique_lock<std::timed_mutex> defer_interrupt() {
  return std::unique_lock(interrupt().writing);
}

void note_on_interrupt(std::string note) {
  const std::scoped_lock lock(interrupt().note_mutex);
  interrupt().note = std::move(note);
}

}  // namespace mazemark::cli
