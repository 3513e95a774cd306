#include "mazemark/system/orphans.hpp"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <map>

namespace mazemark::os {
namespace {

/// Gives each child's id, and whether it has ended.
std::map<pid_t, bool> own_children() {
  std::map<pid_t, bool> found;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator("/proc", ignored)) {
    const pid_t id = std::atoi(entry.path().filename().c_str());
    siginfo_t info{};
    // This fails for a process that is no child of ours.
    if (id != 0 && ::waitid(P_PID, id, &info, WEXITED | WNOHANG | WNOWAIT) == 0)
      found[id] = info.si_pid != 0;
  }
  return found;
}

/// A program under test leads a group of its own, and cannot leave our terminal's.
bool is_stray(pid_t id, bool has_ended) {
  const pid_t group = ::getpgid(id);
  const pid_t leader = ::getsid(id);
  return leader >= 0 && (leader != ::getsid(0) || (has_ended && group != id));
}

}  // namespace

Orphans::Orphans() {
  for (const auto& [id, has_ended] : own_children()) inherited_.insert(id);
  ::prctl(PR_SET_CHILD_SUBREAPER, 1);
}

Orphans::~Orphans() {
  // Each death hands its own children on to us.
  while (kill_children(false)) {
  }
  ::prctl(PR_SET_CHILD_SUBREAPER, 0);
}

bool Orphans::kill_children(bool spares_programs) {
  const std::scoped_lock lock(mutex_);
  bool has_found = false;
  for (const auto& [id, has_ended] : own_children()) {
    const bool is_spared = inherited_.contains(id) || (spares_programs && !is_stray(id, has_ended));
    if (is_spared || ::kill(id, SIGKILL) != 0) continue;
    ::waitpid(id, nullptr, 0);
    has_found = true;
  }
  return has_found;
}

}  // namespace mazemark::os
