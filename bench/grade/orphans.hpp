#pragma once

namespace mazemark {

/// While this lives, a process whose parent has ended becomes a child of ours. That finds the ones
/// that have left their program's group, which the group's kill would miss.
class Orphans {
 public:
  Orphans();
  Orphans(const Orphans&) = delete;
  Orphans& operator=(const Orphans&) = delete;
  /// Kills every child that is left.
  ~Orphans();

  /// Kills those that are surely no program under test. Any thread may call this.
  static void sweep();
};

}  // namespace mazemark
