#include "mazemark/interrupt.hpp"

#include <unistd.h>

#include <csignal>
#include <thread>

namespace mazemark {
namespace {

std::timed_mutex& interrupt_mutex() {
  static std::timed_mutex mutex;
  return mutex;
}

}  // namespace

void exit_on_interrupt(std::function<void()> last_words) {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  std::thread([signals, last_words = std::move(last_words)] {
    int signal = 0;
    sigwait(&signals, &signal);
    // A write to a pipe that nobody reads would never let go.
    const std::unique_lock no_more_writes(interrupt_mutex(), std::chrono::seconds(5));
    last_words();
    _exit(128 + signal);
  }).detach();
}

std::unique_lock<std::timed_mutex> defer_interrupt() { return std::unique_lock(interrupt_mutex()); }

}  // namespace mazemark
