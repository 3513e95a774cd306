// The system calls that a confined program may not make, as Landlock does not govern them.
#pragma once

#include <linux/filter.h>

#include <vector>

namespace mazemark::os {

/// Gives a seccomp filter. The calls that it passes on are for `Sandbox::answer`.
const std::vector<sock_filter>& call_filter();

}  // namespace mazemark::os
