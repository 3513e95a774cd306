#pragma once

namespace mazemark::os {

/// At the first SIGINT or SIGTERM, a thread calls `wind_down` with the exit status for that signal,
/// and then ends the process. A closed pipe or a limit on a file's size becomes an error from the
/// write, and no signal. Call this before any thread starts.
void take_over_signals(void (*wind_down)(int status));

}  // namespace mazemark::os
