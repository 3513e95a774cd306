#include "mazemark/system/terminal.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

namespace mazemark::os {

bool is_terminal(std::FILE* stream) { return ::isatty(::fileno(stream)) != 0; }

int terminal_width() {
  winsize terminal{};
  ::ioctl(STDOUT_FILENO, TIOCGWINSZ, &terminal);
  return terminal.ws_col;
}

}  // namespace mazemark::os
