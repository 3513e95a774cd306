#include "mazemark/grade.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <mutex>

#include "mazemark/system/orphans.hpp"
#include "mazemark/system/temporary_folder.hpp"
#include "workspace.hpp"

namespace mazemark {
namespace {

void require_sandbox(const Access& shared, const std::stop_token& stop) {
  const os::TemporaryFolder folder;
  std::string cause;
  try {
    const os::Sandbox sandbox(folder.path, shared.readable, {}, {});
    const Finish finish =
        run_once({{"/bin/sh", "-c", ":"}, "/", &sandbox}, "", os::Seconds(60), stop);
    if (!finish.failure) return;
    cause = excerpt(trim(words(finish.failure->reason, "\n").back()), 300);
  } catch (const Error& error) {
    cause = error.what();
  }
  throw InputError("the programs cannot be confined on this system ({})", cause)
      .advising(
          "use Linux 5.13 or later with Landlock, or give {} to run them with all your rights",
          {{"no-sandbox"}});
}

Access shared_access(const std::vector<Workspace>& workspaces, const Grading& grading,
                     const std::filesystem::path& folder, const std::stop_token& stop) {
  Access shared = Toolchains::system_access();
  require_sandbox(shared, stop);
  shared.add({.hidden = {grading.secrets.begin(), grading.secrets.end()}});
  shared.hidden.push_back(folder);
  for (const Workspace& workspace : workspaces) shared.add({.hidden = workspace.own_files});
  std::set<std::string> tried;
  for (const Workspace& workspace : workspaces) {
    for (const std::string& tool : workspace.tools) {
      if (tried.insert(tool).second) workspace.require_tool(tool, shared, stop);
    }
  }
  return shared;
}

Marks marks_of(Workspace& workspace, const std::optional<Access>& shared,
               const Assignment& assignment, const std::vector<TestCase>& suite,
               os::Orphans& orphans, const std::stop_token& stop) {
  Marks marks;
  workspace.build_and_use(shared, stop, [&](const Launch& program) {
    const auto run = [&](const Instance& maze, os::Seconds allowed) {
      const std::string input = input_for(maze, assignment);
      const bool is_json = assignment.input == Assignment::Input::json;
      Finish finish = is_json ? ask_once(program, input, allowed, stop)
                              : run_once(program, input, allowed, stop);
      orphans.sweep();
      workspace.tidy();
      return finish;
    };
    marks = sit_exam(run, assignment, suite);
  });
  if (!marks.remark.empty() && !workspace.main_file().empty())
    marks.remark += fmt::format(" (its main file is {})", excerpt(workspace.main_file()));
  if (workspace.fault.empty()) return marks;
  const Verdict verdict{
      .status = Status::crashed, .fault = Fault::exited, .reason = workspace.fault};
  marks = {.failure = Attempt{suite.front().maze, {}, verdict, workspace.log},
           .has_started = false};
  for (const TestCase& test : suite) marks.not_run.push_back(test.name);
  marks.reasons.assign(suite.size(), excerpt(workspace.fault, 200));
  return marks;
}

/// Where a whole class fails in one way, the fault is likelier in the teacher's command.
void refuse_common_fault(const std::vector<Marks>& all, const Grading& grading) {
  const auto has_failed_alike = [&](const Marks& marks) {
    return marks.failure && marks.passed == 0 && marks.failure->verdict.status == Status::crashed &&
           (!marks.has_started || marks.failure->verdict.reason.starts_with("it ended by exit"));
  };
  const auto has_no_source = [](const Marks& marks) {
    return marks.failure && marks.failure->verdict.reason == no_known_source;
  };
  if (all.size() < 2) return;
  if (std::ranges::all_of(all, has_no_source)) {
    throw InputError("no submission has source in Python, C, C++ or Java")
        .advising("give the commands for their language with {} and {}", {{"build"}, {"run"}});
  }
  if (grading.run.empty() || !std::ranges::all_of(all, has_failed_alike)) return;
  throw InputError("no submission could be built and run, and of the first, {}",
                   all[0].failure.value().verdict.reason)
      .advising("check {} and {}", {{"build"}, {"run"}});
}

}  // namespace

std::vector<Marks> grade(const std::vector<Submission>& submissions, const Assignment& assignment,
                         const std::vector<TestCase>& suite, const Grading& grading,
                         const std::stop_token& stop, const std::function<void()>& on_marks) {
  const os::TemporaryFolder folder;
  os::Orphans orphans;
  Toolchains toolchains;
  // Every copy is made before any thread forks, as a file that is open for writing cannot be run.
  std::vector<Workspace> workspaces;
  workspaces.reserve(submissions.size());
  for (const Submission& submission : submissions) {
    workspaces.emplace_back(submission, grading,
                            canonical(folder.path) / std::to_string(workspaces.size()), toolchains);
  }
  std::optional<Access> shared;
  if (assignment.is_confined) shared = shared_access(workspaces, grading, folder.path, stop);

  std::vector<Marks> marks(submissions.size());
  std::atomic<std::size_t> next = 0;
  std::mutex mutex;
  const auto work = [&] {
    for (std::size_t i = 0; (i = next++) < marks.size();) {
      marks[i] = marks_of(workspaces[i], shared, assignment, suite, orphans, stop);
      const std::scoped_lock lock(mutex);
      on_marks();
    }
  };
  std::vector<std::future<void>> workers(std::min<std::size_t>(grading.threads, marks.size()));
  for (auto& worker : workers) worker = std::async(std::launch::async, work);
  for (auto& worker : workers) worker.get();
  refuse_common_fault(marks, grading);
  return marks;
}

}  // namespace mazemark
