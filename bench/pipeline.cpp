#include "mazemark/pipeline.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_pipeline.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <chrono>

namespace mazemark {
namespace {

using Clock = std::chrono::steady_clock;

/// Batches aim to take this long: enough to hide their overhead, and little to lose in a crash.
constexpr std::chrono::milliseconds batch_time{2};
constexpr std::uint64_t max_batch_cells = 1U << 18U;
constexpr std::size_t max_batch_mazes = 1024;
/// Spare batches keep the other threads busy while a slow one holds up the output.
constexpr std::uint64_t batches_per_thread = 8;

struct Batch {
  std::vector<PendingMaze> mazes;
  std::uint64_t cells = 0;
  Commit commit;
  /// Carried to the end, as an exception in a stage would lose the batches before it.
  std::exception_ptr error;
};
using BatchPointer = std::shared_ptr<Batch>;

class Pipeline {
 public:
  Pipeline(Mazes& mazes, Selection selection, Parallelism parallelism, const Listener& listener,
           const Work& work)
      : mazes_(mazes),
        stride_(selection.stride),
        parallelism_(parallelism),
        listener_(listener),
        work_(work),
        next_index_(selection.first),
        progress_{0, selection.count_in(mazes.size()), mazes.share_before(selection.first)} {}

  /// Runs in phases, each with as many batches in flight as its size of maze allows.
  void run() {
    listener_.progress(progress_);
    advance();
    while (upcoming_ && !error_) run_phase(batches_allowed(*upcoming_));
    if (error_) std::rethrow_exception(error_);
  }

 private:
  void advance() {
    upcoming_.reset();
    if (next_index_ < mazes_.size()) upcoming_ = mazes_.at(next_index_);
    next_index_ += stride_;
  }

  [[nodiscard]] std::uint64_t batches_allowed(const PendingMaze& maze) const {
    return std::clamp<std::uint64_t>(
        parallelism_.cells_in_flight / std::max(maze.cells, max_batch_cells), 1,
        batches_per_thread * parallelism_.threads);
  }

  void run_phase(std::uint64_t in_flight) {
    const auto read = [&](tbb::flow_control& control) {
      BatchPointer batch = gather(in_flight);
      if (batch->mazes.empty() && !batch->error) control.stop();
      return batch;
    };
    const auto work = [&](BatchPointer batch) {
      process(*batch);
      return batch;
    };
    const auto write = [&](const BatchPointer& batch) { commit(*batch); };
    using tbb::filter_mode;
    tbb::parallel_pipeline(
        in_flight, tbb::make_filter<void, BatchPointer>(filter_mode::serial_in_order, read) &
                       tbb::make_filter<BatchPointer, BatchPointer>(filter_mode::parallel, work) &
                       tbb::make_filter<BatchPointer, void>(filter_mode::serial_in_order, write));
  }

  BatchPointer gather(std::uint64_t in_flight) {
    auto batch = std::make_shared<Batch>();
    try {
      while (!stopping_ && upcoming_ && batches_allowed(*upcoming_) == in_flight &&
             batch->cells < batch_cells_ && batch->mazes.size() < max_batch_mazes) {
        batch->cells += upcoming_->cells;
        batch->mazes.push_back(std::move(*upcoming_));
        advance();
      }
    } catch (...) {
      batch->error = std::current_exception();
    }
    return batch;
  }

  void process(Batch& batch) {
    if (batch.error || batch.mazes.front().index > first_failure_) return;
    const auto began = Clock::now();
    try {
      batch.commit = work_(batch.mazes, tbb::this_task_arena::current_thread_index());
    } catch (...) {
      batch.error = std::current_exception();
      first_failure_ = batch.mazes.front().index;
      stopping_ = true;
    }
    const std::uint64_t cells =
        Clock::now() - began < batch_time ? 2 * batch.cells : batch.cells / 2;
    batch_cells_ = std::clamp<std::uint64_t>(cells, 1, max_batch_cells);
  }

  void commit(const Batch& batch) {
    if (error_) return;
    try {
      if (batch.error) std::rethrow_exception(batch.error);
      batch.commit();
      progress_.done += batch.mazes.size();
      progress_.share = mazes_.share_before(batch.mazes.back().index + stride_);
      listener_.progress(progress_);
    } catch (...) {
      error_ = std::current_exception();
      first_failure_ = 0;
      stopping_ = true;
    }
  }

  Mazes& mazes_;
  std::uint64_t stride_;
  Parallelism parallelism_;
  const Listener& listener_;
  const Work& work_;

  // The reading stage's.
  std::uint64_t next_index_;
  std::optional<PendingMaze> upcoming_;
  // The writing stage's.
  Progress progress_;
  std::exception_ptr error_;
  // Shared.
  std::atomic<std::uint64_t> batch_cells_ = 1;
  std::atomic<std::uint64_t> first_failure_ = UINT64_MAX;
  std::atomic<bool> stopping_ = false;
};

}  // namespace

unsigned available_cores() { return tbb::info::default_concurrency(); }

void process_in_order(Mazes& mazes, Selection selection, Parallelism parallelism,
                      const Listener& listener, const Work& work) {
  // More threads than cores take both of these.
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism,
                                  parallelism.threads);
  tbb::task_arena arena(static_cast<int>(parallelism.threads));
  arena.execute([&] { Pipeline(mazes, selection, parallelism, listener, work).run(); });
}

}  // namespace mazemark
