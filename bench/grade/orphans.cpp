#include "orphans.hpp"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <fstream>
#include <mutex>
#include <sstream>

namespace mazemark {
namespace {

/// Returns whether it found any.
bool kill_children(bool spares_programs) {
  // Two threads must not both reap one child, as its id could by then be another process's.
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  bool has_found = false;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator("/proc", ignored)) {
    const pid_t id = std::atoi(entry.path().filename().c_str());
    std::string line;
    if (id == 0 || !std::getline(std::ifstream(entry.path() / "stat"), line, '\0')) continue;
    char state = 0;
    pid_t parent = 0;
    pid_t group = 0;
    std::istringstream(line.substr(line.rfind(')') + 1)) >> state >> parent >> group;
    if (parent != ::getpid()) continue;
    // A program under test leads a group of its own, and cannot leave our terminal's.
    const pid_t leader = ::getsid(id);
    const bool is_stray = (leader >= 0 && leader != ::getsid(0)) || (state == 'Z' && group != id);
    if ((spares_programs && !is_stray) || ::kill(id, SIGKILL) != 0) continue;
    ::waitpid(id, nullptr, 0);
    has_found = true;
  }
  return has_found;
}

}  // namespace

Orphans::Orphans() { ::prctl(PR_SET_CHILD_SUBREAPER, 1); }

Orphans::~Orphans() {
  // Each death hands its own children on to us.
  while (kill_children(false)) {
  }
  ::prctl(PR_SET_CHILD_SUBREAPER, 0);
}

void Orphans::sweep() { kill_children(true); }

}  // namespace mazemark
