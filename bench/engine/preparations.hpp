#pragma once

#include <map>
#include <mutex>

#include "mazemark/referee.hpp"

namespace mazemark {

struct Preparation {
  std::shared_ptr<const Prepared> prepared;
  PreparationCost cost;
};

/// Calls the solver's `prepare`, and times it.
Preparation prepare(const Choice<SolverKind>& solver, const Instance& instance);

/// Keeps what the solvers of one lineup have prepared, for as long as each grid lives.
class Preparations {
 public:
  /// Prepares the grid unless a thread has done so, or waits for the one that is doing it. What
  /// the solver throws is thrown again to every caller.
  Preparation get(const Choice<SolverKind>& solver, const Instance& instance);

 private:
  struct Entry {
    std::weak_ptr<const Grid> grid;
    std::mutex mutex{};
    std::optional<Preparation> preparation{};
    std::exception_ptr error{};
  };
  using Key = std::tuple<const Choice<SolverKind>*, const Grid*, Rules>;
  Entry& entry_for(const Key& key, const std::shared_ptr<const Grid>& grid);

  std::mutex mutex_;
  std::map<Key, Entry> entries_;
};

}  // namespace mazemark
