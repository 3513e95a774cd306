#pragma once

#include <chrono>
#include <functional>

namespace mazemark::os {

using Seconds = std::chrono::duration<double>;
/// Gives the time since some fixed moment. A test passes a clock that it controls.
using Clock = std::function<Seconds()>;

inline Seconds steady_time() { return std::chrono::steady_clock::now().time_since_epoch(); }

}  // namespace mazemark::os
