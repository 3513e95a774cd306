#include "mazemark/system/signals.hpp"

#include <csignal>
#include <thread>

#include "mazemark/system/process.hpp"

namespace mazemark::os {

void take_over_signals(void (*wind_down)(int status)) {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  sigset_t signals{};
  for (const int signal : {SIGINT, SIGTERM}) sigaddset(&signals, signal);
  // A signal that is blocked would reach us even if it is ignored, as SIGHUP is under nohup.
  for (const int signal : {SIGHUP, SIGQUIT}) {
    struct sigaction action {};
    ::sigaction(signal, nullptr, &action);
    if (action.sa_handler != SIG_IGN) sigaddset(&signals, signal);
  }
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  std::thread([=] {
    int signal = 0;
    sigwait(&signals, &signal);
    wind_down(128 + signal);
    exit_with_children(128 + signal);
  }).detach();
}

}  // namespace mazemark::os
