#pragma once

#include <map>
#include <string>

namespace mazemark::os {

/// A batch scheduler grants a process only some of a machine's cores.
unsigned granted_cores();

/// Gives the `host`, `system`, `cores` and `cpu`.
std::map<std::string, std::string> machine_facts();

}  // namespace mazemark::os
