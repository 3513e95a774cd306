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

std::shared_ptr<Preparations::Entry> Preparations::entry_for(const Choice<SolverKind>& solver,
                                                             const Instance& instance) {
  const std::scoped_lock lock(mutex_);
  const auto known = std::ranges::find_if(entries_, [&](const auto& entry) {
    const bool is_as_it_was =
        entry->user.lock() == instance.grid && entry->edits_of_user == instance.grid->edits();
    return entry->solver == &solver && entry->map.moves == instance.moves &&
           (is_as_it_was || *entry->map.grid == *instance.grid);
  });
  if (known == entries_.end()) {
    drop_oldest_idle();
    Instance map = instance;
    map.grid = std::make_shared<const Grid>(*instance.grid);
    entries_.push_front(std::make_shared<Entry>(&solver, std::move(map)));
  } else {
    entries_.splice(entries_.begin(), entries_, known);
  }
  entries_.front()->user = instance.grid;
  entries_.front()->edits_of_user = instance.grid->edits();
  return entries_.front();
}

void Preparations::drop_oldest_idle() {
  constexpr std::size_t most_idle = 64;
  constexpr std::uint64_t most_idle_bytes = 1U << 28U;
  std::size_t idle = 0;
  std::uint64_t bytes = 0;
  entries_.remove_if([&](const auto& entry) {
    if (!entry->user.expired()) return false;
    bytes += entry->bytes;
    return ++idle > most_idle || bytes > most_idle_bytes;
  });
}

void Preparations::keep_latest_only() {
  const std::scoped_lock lock(mutex_);
  if (entries_.size() > 1) entries_.resize(1);
}

Preparation Preparations::get(const Choice<SolverKind>& solver, const Instance& instance) {
  const auto entry = entry_for(solver, instance);
  const std::scoped_lock lock(entry->mutex);
  if (!entry->preparation && !entry->error) {
    try {
      entry->preparation = prepare(solver, entry->map);
      entry->bytes = entry->preparation->cost.bytes + instance.grid->size().cells() / 8;
    } catch (...) {
      entry->error = std::current_exception();
    }
  }
  if (entry->error) std::rethrow_exception(entry->error);
  // The caller shares the whole entry, so that its grid outlives the search.
  return {{entry, entry->preparation->prepared.get()}, entry->preparation->cost};
}

}  // namespace mazemark
