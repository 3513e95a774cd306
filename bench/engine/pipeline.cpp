// The threads are the run's own, and not a process-wide pool's: so runs do not limit each other, a
// thread that cannot start is an error like any other, and a process may fork between runs.
#include "pipeline.hpp"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace mazemark {
namespace {

using Clock = std::chrono::steady_clock;
using Lock = std::unique_lock<std::mutex>;

/// Batches aim to take this long: enough to hide their overhead, and little to lose in a crash.
constexpr std::chrono::milliseconds batch_time{2};
constexpr std::uint64_t max_batch_cells = 1U << 18U;
constexpr std::size_t max_batch_mazes = 1024;
/// Queries of one map go in long batches however slow they are, so that few meet cold caches.
constexpr std::size_t max_batch_queries = 512;
/// Spare batches keep the other threads busy while a slow one holds up the output.
constexpr std::size_t batches_per_thread = 8;

struct Job {
  std::vector<PendingMaze> mazes;
  std::uint64_t cells = 0;
  std::unique_ptr<Sink::Batch> batch;
  /// An error waits its turn as a batch does, so that the batches before it are not lost.
  std::exception_ptr error;
  bool is_done = false;
};

class Pipeline {
 public:
  Pipeline(const Source& source, const RunOptions& options)
      : source_(source),
        options_(options),
        batch_queries_(std::min<std::uint64_t>(
            max_batch_queries, options.selection.count_in(source.size()) / options.threads + 1)),
        reader_(source),
        next_index_(options.selection.first),
        progress_{0, options.selection.count_in(source.size()), source.share_before(next_index_)} {
    if (options_.on_progress) options_.on_progress(progress_);
    advance();
  }

  /// Each thread runs this until no maze is left.
  void work(const std::function<Worker()>& make_worker) {
    Worker worker;
    Lock lock(mutex_);
    while (Job* job = take_job(lock)) {
      lock.unlock();
      const auto began = Clock::now();
      try {
        if (!worker) worker = make_worker();
        if (!job->error) job->batch = worker(job->mazes, halt_.get_token());
      } catch (...) {
        job->error = std::current_exception();
      }
      const bool was_quick = Clock::now() - began < batch_time;
      lock.lock();
      batch_cells_ = std::clamp<std::uint64_t>(was_quick ? 2 * job->cells : job->cells / 2, 1,
                                               max_batch_cells);
      job->is_done = true;
      if (job->error) upcoming_.reset();
      commit_finished_jobs(lock);
    }
  }

  /// Ends the run with this error, unless it has one already.
  void fail(std::exception_ptr error) {
    {
      const Lock lock(mutex_);
      if (!error_) error_ = std::move(error);
    }
    halt_.request_stop();
    has_room_.notify_all();
  }

  void rethrow_failure() {
    const Lock lock(mutex_);
    if (error_) std::rethrow_exception(error_);
  }

 private:
  void advance() {
    upcoming_.reset();
    if (next_index_ < source_.size()) upcoming_ = reader_.at(next_index_);
    next_index_ += options_.selection.stride;
  }

  [[nodiscard]] bool upcoming_fits() const {
    return cells_in_flight_ == 0 || cells_in_flight_ + upcoming_->cells <= options_.cells_in_flight;
  }

  [[nodiscard]] bool has_room(const Job& job) const {
    if (job.mazes.empty()) return true;
    if (upcoming_->is_query != job.mazes.front().is_query) return false;
    if (!upcoming_->is_query) return job.cells < batch_cells_ && job.mazes.size() < max_batch_mazes;
    return job.mazes.size() < batch_queries_ &&
           job.cells < options_.cells_in_flight / options_.threads;
  }

  Job* take_job(Lock& lock) {
    has_room_.wait(lock, [&] {
      return error_ || !upcoming_ ||
             (jobs_.size() < batches_per_thread * options_.threads && upcoming_fits());
    });
    if (error_ || !upcoming_) return nullptr;
    Job& job = jobs_.emplace_back();
    try {
      while (upcoming_ && upcoming_fits() && has_room(job)) {
        job.cells += upcoming_->cells;
        cells_in_flight_ += upcoming_->cells;
        job.mazes.push_back(std::move(*upcoming_));
        advance();
      }
    } catch (...) {
      job.error = std::current_exception();
    }
    return &job;
  }

  /// One thread commits, without the lock, while the others go on working.
  void commit_finished_jobs(Lock& lock) {
    if (std::exchange(is_committing_, true)) return;
    while (!error_ && !jobs_.empty() && jobs_.front().is_done) {
      Job& job = jobs_.front();
      lock.unlock();
      commit(job);
      lock.lock();
      cells_in_flight_ -= job.cells;
      jobs_.pop_front();
      has_room_.notify_all();
    }
    is_committing_ = false;
  }

  void commit(Job& job) {
    try {
      if (job.error) std::rethrow_exception(job.error);
      std::exchange(job.batch, nullptr)->commit();
      progress_.done += job.mazes.size();
      progress_.share = source_.share_before(job.mazes.back().index + options_.selection.stride);
      if (options_.on_progress) options_.on_progress(progress_);
    } catch (...) {
      fail(std::current_exception());
    }
  }

  const Source& source_;
  const RunOptions& options_;
  std::size_t batch_queries_;
  std::stop_source halt_;

  // The mutex guards these.
  std::mutex mutex_;
  std::condition_variable has_room_;
  Source::Reader reader_;
  std::uint64_t next_index_;
  std::optional<PendingMaze> upcoming_;
  std::deque<Job> jobs_;
  std::uint64_t cells_in_flight_ = 0;
  std::uint64_t batch_cells_ = 1;
  bool is_committing_ = false;
  std::exception_ptr error_;

  // Only the thread that is committing touches this.
  Progress progress_;
};

}  // namespace

void process_in_order(const Source& source, const RunOptions& options, const std::stop_token& stop,
                      const std::function<Worker()>& make_worker) {
  if (options.threads == 0) throw InputError("a run needs at least one thread");
  Pipeline pipeline(source, options);
  {
    const std::stop_callback on_stop(stop,
                                     [&] { pipeline.fail(std::make_exception_ptr(Stopped())); });
    std::vector<std::jthread> helpers;
    const auto threads =
        std::min<std::uint64_t>(options.threads, options.selection.count_in(source.size()));
    try {
      while (helpers.size() + 1 < threads)
        helpers.emplace_back([&] { pipeline.work(make_worker); });
    } catch (const std::exception& error) {
      pipeline.fail(std::make_exception_ptr(
          WorkError("cannot start thread {} of {}: {}", helpers.size() + 2, threads, error.what())
              .advising("give fewer {}", {{"threads"}})));
    }
    pipeline.work(make_worker);
  }
  pipeline.rethrow_failure();
}

}  // namespace mazemark
