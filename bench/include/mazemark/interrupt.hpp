#pragma once

#include <functional>
#include <mutex>

namespace mazemark {

/// Makes SIGINT and SIGTERM call `last_words` and end the process at once, even in the middle of a
/// long search. Call it before any thread starts.
void exit_on_interrupt(std::function<void()> last_words);

/// An interrupt waits while this is held.
[[nodiscard]] std::unique_lock<std::timed_mutex> defer_interrupt();

}  // namespace mazemark
