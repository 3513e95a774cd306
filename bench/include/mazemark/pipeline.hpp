// Works on mazes in parallel and commits the results in plan order, in bounded memory.
#pragma once

#include <functional>
#include <span>

#include "mazemark/mazes.hpp"

namespace mazemark {

struct Parallelism {
  unsigned threads = 1;
  /// Fewer mazes are worked on at once where they would hold more cells than this.
  std::uint64_t cells_in_flight = 1U << 28U;
};

unsigned available_cores();

/// Every `stride`-th maze from `first`.
struct Selection {
  std::uint64_t first = 0;
  std::uint64_t stride = 1;

  [[nodiscard]] std::uint64_t count_in(std::uint64_t total) const {
    return first < total ? (total - first - 1) / stride + 1 : 0;
  }
};

struct Progress {
  std::uint64_t done = 0;
  std::uint64_t total = 0;
  /// Of the work, by cells.
  double share = 0;
};

/// How the library talks to whoever runs it. Never called from two threads at once.
struct Listener {
  std::function<void(const std::string&)> warn = [](const std::string&) {};
  std::function<void(const Progress&)> progress = [](const Progress&) {};
};

using Commit = std::function<void()>;
/// Runs on thread number `worker`. What it returns is called in order, one at a time.
using Work = std::function<Commit(std::span<const PendingMaze> batch, unsigned worker)>;

/// After an exception, all batches before the one that threw have been committed.
void process_in_order(Mazes& mazes, Selection selection, Parallelism parallelism,
                      const Listener& listener, const Work& work);

}  // namespace mazemark
