#include "preparations.hpp"

#include <chrono>

namespace mazemark {

Preparation prepare(const Choice<SolverKind>& solver, const Instance& instance) {
  const auto began = std::chrono::steady_clock::now();
  auto prepared = solver.kind.prepare(*instance.grid, instance.moves, solver.arguments);
  const std::chrono::nanoseconds time = std::chrono::steady_clock::now() - began;
  const PreparationCost cost{static_cast<std::uint64_t>(time.count()),
                             prepared ? prepared->bytes() : 0};
  return {std::move(prepared), cost};
}

Preparations::Entry& Preparations::entry_for(const Key& key,
                                             const std::shared_ptr<const Grid>& grid) {
  const std::scoped_lock lock(mutex_);
  const auto known = entries_.find(key);
  if (known != entries_.end() && !known->second.grid.expired()) return known->second;
  std::erase_if(entries_, [](const auto& entry) { return entry.second.grid.expired(); });
  Entry& entry = entries_[key];
  entry.grid = grid;
  return entry;
}

Preparation Preparations::get(const Choice<SolverKind>& solver, const Instance& instance) {
  Entry& entry = entry_for({&solver, instance.grid.get(), instance.moves}, instance.grid);
  const std::scoped_lock lock(entry.mutex);
  if (!entry.preparation && !entry.error) {
    try {
      entry.preparation = prepare(solver, instance);
    } catch (...) {
      entry.error = std::current_exception();
    }
  }
  if (entry.error) std::rethrow_exception(entry.error);
  return *entry.preparation;
}

}  // namespace mazemark
