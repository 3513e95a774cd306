#include "interruptible.hpp"

#include <nanobind/nanobind.h>

#include <future>
#include <list>
#include <thread>

namespace mazemark::python {
namespace {

namespace nb = nanobind;
using namespace std::chrono_literals;

struct Job {
  std::function<void(const std::stop_token&)> work;
  std::future<void> end{};

  [[nodiscard]] bool ends_within(std::chrono::milliseconds time) const {
    const nb::gil_scoped_release unlocked;
    return end.wait_for(time) == std::future_status::ready;
  }
};

/// The GIL guards this. It is never destroyed, as its jobs can outlive the interpreter.
std::list<Job>& abandoned() {
  static auto* const jobs = new std::list<Job>;
  return *jobs;
}

}  // namespace

void interruptibly(std::function<void(const std::stop_token&)> work,
                   const std::function<void()>& meanwhile) {
  abandoned().remove_if(
      [](const Job& job) { return job.end.wait_for(0s) == std::future_status::ready; });
  std::list<Job> own;
  Job& job = own.emplace_back(Job{std::move(work)});
  std::stop_source stop;
  std::packaged_task<void()> task([&job, token = stop.get_token()] { job.work(token); });
  job.end = task.get_future();
  std::thread(std::move(task)).detach();
  try {
    while (!job.ends_within(20ms)) {
      if (PyErr_CheckSignals() != 0) throw nb::python_error();
      if (meanwhile) meanwhile();
    }
  } catch (const std::exception&) {
    stop.request_stop();
    if (!job.ends_within(50ms)) abandoned().splice(abandoned().end(), own);
    throw;
  }
  job.end.get();
}

}  // namespace mazemark::python
