#pragma once

namespace mazemark::os {

/// At the first SIGINT, SIGTERM, SIGHUP or SIGQUIT, a thread calls `wind_down` with the exit status
/// for that signal, and then ends the process. The last two stay ignored if they were. A closed
/// pipe or a file-size limit becomes an error from the write. Call this before any thread starts.
void take_over_signals(void (*wind_down)(int status));

}  // namespace mazemark::os
