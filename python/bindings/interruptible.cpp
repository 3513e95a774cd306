#include "interruptible.hpp"

#include <atomic>
#include <condition_variable>
#include <list>
#include <mutex>
#include <thread>

#include "interpreter.hpp"
#include "mazemark/errors.hpp"

namespace mazemark::python {
namespace {

using namespace std::chrono_literals;

/// This is what the two threads share. The worker may hold it after the work has been destroyed.
class Job {
 public:
  void run(const std::function<void(const std::stop_token&)>& work) {
    try {
      work(stop_.get_token());
    } catch (...) {
      error_ = std::current_exception();
    }
    change([&] { is_done_ = true; });
  }

  void ask(const std::function<void()>& errand) {
    change([&] { errand_ = &errand; });
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return errand_ == nullptr || stop_.stop_requested(); });
    if (stop_.stop_requested()) throw Stopped();
  }

  // The waiting thread calls the rest.

  /// Waits until the work is done or has an errand, or the time has passed.
  void wait(std::chrono::milliseconds time) {
    const WithoutGil unlocked;
    std::unique_lock lock(mutex_);
    changed_.wait_for(lock, time,
                      [&] { return is_done_ || (errand_ != nullptr && !stop_.stop_requested()); });
  }
  void do_any_errand() {
    if (errand_ == nullptr) return;
    (*errand_)();
    change([&] { errand_ = nullptr; });
  }
  void stop() {
    change([&] { stop_.request_stop(); });
  }
  [[nodiscard]] bool is_done() const { return is_done_; }
  void rethrow_failure() const {
    if (error_) std::rethrow_exception(error_);
  }

 private:
  template <class Change>
  void change(Change make) {
    {
      const std::scoped_lock lock(mutex_);
      make();
    }
    changed_.notify_all();
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  std::stop_source stop_;
  std::atomic<const std::function<void()>*> errand_ = nullptr;
  std::atomic<bool> is_done_ = false;
  std::exception_ptr error_;
};

struct Task {
  std::function<void(const std::stop_token&)> work;
  std::shared_ptr<Job> job = std::make_shared<Job>();
};

/// The GIL guards this.
std::list<Task> abandoned;
thread_local Job* own_job = nullptr;

}  // namespace

void interruptibly(std::function<void(const std::stop_token&)> work,
                   const std::function<void()>& meanwhile) {
  abandoned.remove_if([](const Task& task) { return task.job->is_done(); });
  std::list<Task> own;
  const Task& task = own.emplace_back(Task{std::move(work)});
  Job& job = *task.job;
  std::thread([&task, shared = task.job] { (own_job = shared.get())->run(task.work); }).detach();
  try {
    for (job.wait(20ms); !job.is_done(); job.wait(20ms)) {
      if (PyErr_CheckSignals() != 0) throw nanobind::python_error();
      job.do_any_errand();
      if (meanwhile) meanwhile();
    }
  } catch (const std::exception&) {
    job.stop();
    job.wait(50ms);
    if (!job.is_done()) abandoned.splice(abandoned.end(), own);
    throw;
  }
  job.rethrow_failure();
}

void on_waiting_thread(const std::function<void()>& errand) {
  if (own_job == nullptr) return errand();
  own_job->ask(errand);
}

}  // namespace mazemark::python
