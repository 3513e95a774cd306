#include "mazemark/system/signals.hpp"

#include <csignal>
#include <cstdlib>
#include <thread>

namespace mazemark::os {

void take_over_signals(void (*wind_down)(int status)) {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  sigset_t signals{};
  for (const int signal : {SIGINT, SIGTERM}) sigaddset(&signals, signal);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  std::thread([=] {
    int signal = 0;
    sigwait(&signals, &signal);
    wind_down(128 + signal);
    std::_Exit(128 + signal);
  }).detach();
}

}  // namespace mazemark::os
