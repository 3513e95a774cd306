#pragma once

#include <atomic>
#include <list>
#include <mutex>

#include "mazemark/referee.hpp"

namespace mazemark {

struct Preparation {
  std::shared_ptr<const Prepared> prepared;
  PreparationCost cost;
};

/// Calls the solver's `prepare`, and times it.
Preparation prepare(const Choice<SolverKind>& solver, const Instance& instance);

/// Keeps what the solvers of one lineup have prepared, for as long as each grid lives. The latest
/// are kept after that too, since the next file may have an equal grid.
class Preparations {
 public:
  /// Prepares the grid unless a thread has done so, or waits for the one that is doing it. What
  /// the solver throws is thrown again to every caller.
  Preparation get(const Choice<SolverKind>& solver, const Instance& instance);
  void keep_latest_only();

 private:
  struct Entry {
    const Choice<SolverKind>* solver;
    /// This has a copy of the grid, which the preparation may point into.
    Instance map;
    /// This is the equal grid that was last asked about.
    std::weak_ptr<const Grid> user{};
    std::uint32_t edits_of_user = 0;
    std::atomic<std::uint64_t> bytes = 0;
    std::mutex mutex{};
    std::optional<Preparation> preparation{};
    std::exception_ptr error{};
  };
  std::shared_ptr<Entry> entry_for(const Choice<SolverKind>& solver, const Instance& instance);
  void drop_oldest_idle();

  std::mutex mutex_;
  /// The one that was last used comes first.
  std::list<std::shared_ptr<Entry>> entries_;
};

}  // namespace mazemark
