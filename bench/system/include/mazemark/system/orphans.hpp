#pragma once

#include <mutex>
#include <set>

namespace mazemark::os {

/// While this lives, a process whose parent has ended becomes a child of ours. That finds the ones
/// that have left their program's group, which the group's kill would miss.
class Orphans {
 public:
  Orphans();
  /// Kills every new child that is left.
  ~Orphans();

  /// Kills those that are surely no program under test. Any thread may call this.
  void sweep() { kill_children(true); }

 private:
  /// Returns whether it found any.
  bool kill_children(bool spares_programs);

  /// A shell can leave us children of its own, such as the reader of our output.
  std::set<int> inherited_;
  /// Two threads must not both reap one child, as its id could by then be another process's.
  std::mutex mutex_;
};

}  // namespace mazemark::os
