#include "orphans.hpp"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <vector>

namespace mazemark {
namespace {

struct Process {
  pid_t id = 0;
  char state = 0;
  pid_t parent = 0;
  pid_t group = 0;
};

std::vector<Process> children() {
  std::vector<Process> found;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator("/proc", ignored)) {
    Process process{std::atoi(entry.path().filename().c_str())};
    std::string line;
    if (process.id == 0 || !std::getline(std::ifstream(entry.path() / "stat"), line, '\0'))
      continue;
    std::istringstream(line.substr(line.rfind(')') + 1)) >> process.state >> process.parent >>
        process.group;
    if (process.parent == ::getpid()) found.push_back(process);
  }
  return found;
}

/// A program under test leads a group of its own, and cannot leave our terminal's.
bool is_stray(const Process& child) {
  const pid_t leader = ::getsid(child.id);
  return (leader >= 0 && leader != ::getsid(0)) || (child.state == 'Z' && child.group != child.id);
}

}  // namespace

Orphans::Orphans() {
  for (const Process& child : children()) inherited_.insert(child.id);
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
  for (const Process& child : children()) {
    const bool is_spared = inherited_.contains(child.id) || (spares_programs && !is_stray(child));
    if (is_spared || ::kill(child.id, SIGKILL) != 0) continue;
    ::waitpid(child.id, nullptr, 0);
    has_found = true;
  }
  return has_found;
}

}  // namespace mazemark
