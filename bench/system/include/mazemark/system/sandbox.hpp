// Confines a program with bubblewrap. It can read what its user can, but has no network, sees no
// other process, and writes only to a scratch folder in memory that goes when it ends.
#pragma once

#include <string>
#include <vector>

namespace mazemark::os {

/// Gives the words that run these in the sandbox. Throws InputError if bubblewrap is not installed.
std::vector<std::string> in_sandbox(const std::vector<std::string>& words);

/// A socket that has a file name is still reachable on a read-only mount, and the server behind it
/// can do anything. This keeps the process and its children from opening one. It is safe after a
/// fork.
bool forbid_local_sockets();

}  // namespace mazemark::os
