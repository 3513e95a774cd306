// This calls fork and exec itself, as posix_spawn cannot make a child die with its parent.
#include "mazemark/system/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <mutex>
#include <set>

#include "mazemark/errors.hpp"
#include "mazemark/text.hpp"

namespace mazemark::os {
namespace {

std::mutex groups_mutex;
/// It is never destroyed, as a signal may come after `main` has returned.
auto& living_groups = *new std::set<pid_t>;

void note_group(pid_t group, bool is_living) {
  const std::scoped_lock lock(groups_mutex);
  if (is_living) {
    living_groups.insert(group);
  } else {
    living_groups.erase(group);
  }
}

template <class Blame = InputError>
Blame cannot_start(std::string_view program, std::string_view cause) {
  return Blame("cannot start '{}': {}", excerpt(program), cause);
}

/// The last is null, as exec wants.
std::vector<char*> pointers_to(std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  return pointers;
}

void join_by_pipe(Descriptor& from, Descriptor& into) {
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0)
    throw WorkError("cannot make a pipe: {}", std::strerror(errno));
  from.number = ends[0];
  into.number = ends[1];
}

/// What a child tells its parent before exec: an errno, or the descriptor of its sandbox's
/// requests.
struct Report {
  int failure = 0;
  iovec text{&failure, sizeof failure};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> attachment{};
  msghdr message{nullptr, 0, &text, 1, attachment.data(), attachment.size(), 0};
};

bool send_descriptor(int channel, int descriptor) {
  Report report;
  cmsghdr* const header = CMSG_FIRSTHDR(&report.message);
  *header = {CMSG_LEN(sizeof descriptor), SOL_SOCKET, SCM_RIGHTS};
  std::memcpy(CMSG_DATA(header), &descriptor, sizeof descriptor);
  return descriptor >= 0 && ::sendmsg(channel, &report.message, 0) > 0;
}

/// This runs between fork and exec. A failure of the sandbox is reported as a negative errno.
[[noreturn]] void become(char* const* arguments, char* const* environment, const char* folder,
                         const Sandbox* sandbox, const std::array<Descriptor, 3>& streams,
                         int parent) {
  ::setpgid(0, 0);
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  // Blocked and ignored signals would be inherited.
  std::signal(SIGPIPE, SIG_DFL);
  std::signal(SIGXFSZ, SIG_DFL);
  const sigset_t none{};
  ::sigprocmask(SIG_SETMASK, &none, nullptr);
  for (int stream = 0; stream < 3; ++stream) ::dup2(streams[stream].number, stream);
  const bool is_ready = sandbox == nullptr || send_descriptor(parent, sandbox->enter());
  if (is_ready && ::chdir(folder) == 0) ::execve(arguments[0], arguments, environment);
  const int failure = is_ready ? errno : -errno;
  ::_exit(::write(parent, &failure, sizeof failure) > 0 ? 127 : 126);
}

/// Returns how much of the text is dealt with. A child that has closed its input may still answer.
std::size_t give_chunk(const Descriptor& into, std::string_view text) {
  // The host program may not ignore SIGPIPE, so this thread holds it back and then drops it.
  sigset_t broken_pipe{};
  sigset_t before;
  sigaddset(&broken_pipe, SIGPIPE);
  pthread_sigmask(SIG_BLOCK, &broken_pipe, &before);
  const ssize_t written = ::write(into.number, text.data(), text.size());
  const bool is_closed = written < 0 && errno == EPIPE;
  const timespec no_wait{};
  if (is_closed) sigtimedwait(&broken_pipe, nullptr, &no_wait);
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  return is_closed ? text.size() : std::max<ssize_t>(written, 0);
}

/// Appends what has come, and returns false if nothing had. The pipe closes at its end.
bool take_chunk(Descriptor& from, std::string& text, std::size_t most_kept = SIZE_MAX) {
  std::array<char, 1U << 16U> chunk;  // The read fills it.
  const ssize_t size = ::read(from.number, chunk.data(), chunk.size());
  if (size == 0) from = {};
  if (size > 0) text.append(chunk.data(), size);
  if (text.size() > most_kept) text.erase(0, text.size() - most_kept);
  return size > 0;
}

}  // namespace

std::string find_program(const std::string& name) {
  if (name.find('/') != std::string::npos) {
    if (::access(name.c_str(), X_OK) != 0) throw cannot_start(name, std::strerror(errno));
    if (!std::filesystem::is_regular_file(name)) throw cannot_start(name, "it is not a file");
    return name;
  }
  const char* folders = std::getenv("PATH");
  for (const std::string_view folder : words(folders == nullptr ? "" : folders, ":")) {
    const auto path = std::filesystem::path(folder) / name;
    if (::access(path.c_str(), X_OK) == 0 && is_regular_file(path)) return path;
  }
  throw cannot_start(name, "it is not on the PATH");
}

std::vector<std::string> own_paths() {
  std::vector<std::string> paths{std::filesystem::read_symlink("/proc/self/exe")};
  if (std::strchr(program_invocation_name, '/') != nullptr)
    paths.push_back(std::filesystem::weakly_canonical(program_invocation_name));
  return paths;
}

void replace_process(std::vector<std::string> words) {
  ::execv(words.front().c_str(), pointers_to(words).data());
  throw cannot_start(words.front(), std::strerror(errno));
}

bool Ending::was_ordered() const {
  // A shell passes a signal on as 128 plus its number.
  const int signal = is_signal ? number : number - 128;
  return std::set{SIGTERM, SIGINT, SIGHUP, SIGQUIT, SIGKILL}.contains(signal);
}

std::string Ending::text() const {
  if (!is_signal) return fmt::format("exit status {}", number);
  return fmt::format("signal {} ({})", number, ::strsignal(number));
}

Process::Process(std::vector<std::string> words, const std::string& folder, const Sandbox* sandbox)
    : sandbox_(sandbox) {
  const std::vector<char*> arguments = pointers_to(words);
  auto variables = sandbox == nullptr ? std::vector<std::string>() : sandbox->environment();
  const std::vector<char*> environment = pointers_to(variables);
  std::array<Descriptor, 3> streams;
  join_by_pipe(streams[0], to_input_);
  join_by_pipe(from_output_, streams[1]);
  join_by_pipe(from_errors_, streams[2]);
  for (const Descriptor* end : {&to_input_, &from_output_, &from_errors_})
    ::fcntl(end->number, F_SETFL, O_NONBLOCK);
  std::array<int, 2> ends{-1, -1};
  const bool has_channel =
      ::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) == 0;
  const Descriptor from_child(ends[0]);
  Descriptor to_parent(ends[1]);
  if (!has_channel || (id_ = ::fork()) < 0)
    throw cannot_start<WorkError>(words[0], std::strerror(errno));
  if (id_ == 0) {
    become(arguments.data(), sandbox == nullptr ? environ : environment.data(), folder.c_str(),
           sandbox, streams, to_parent.number);
  }
  note_group(id_, true);
  streams = {};
  to_parent = {};
  Report report;
  while (report.failure == 0 && ::recvmsg(from_child.number, &report.message, MSG_CMSG_CLOEXEC) > 0)
    if (const cmsghdr* const header = CMSG_FIRSTHDR(&report.message))
      std::memcpy(&requests_.number, CMSG_DATA(header), sizeof requests_.number);
  if (report.failure == 0) return;
  stop();
  if (report.failure < 0) throw WorkError("cannot confine it: {}", std::strerror(-report.failure));
  throw cannot_start(words[0], std::strerror(report.failure));
}

void Process::answer_request() {
  if (!sandbox_->answer(requests_, id_) || ++tasks_ <= Sandbox::most_tasks) return;
  tasks_ = usage().tasks;
  has_too_many_tasks = has_too_many_tasks || tasks_ >= Sandbox::most_tasks;
  if (has_too_many_tasks) kill();
}

void Process::exchange(Seconds patience) {
  std::array<pollfd, 4> ends{{{input.empty() ? -1 : to_input_.number, POLLOUT, 0},
                              {from_output_.number, POLLIN, 0},
                              {from_errors_.number, POLLIN, 0},
                              {requests_.number, POLLIN, 0}}};
  const auto wait = std::chrono::ceil<std::chrono::milliseconds>(patience);
  ::poll(ends.data(), ends.size(), static_cast<int>(wait.count()));
  if (ends[0].revents != 0) input.remove_prefix(give_chunk(to_input_, input));
  if (ends[1].revents != 0) take_chunk(from_output_, output);
  if (ends[2].revents != 0) take_chunk(from_errors_, errors, most_errors);
  if ((ends[3].revents & POLLIN) != 0) answer_request();
  if ((ends[3].revents & POLLHUP) != 0) requests_ = {};
}

bool Process::has_ended() const {
  siginfo_t info{};
  return ::waitid(P_PID, id_, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

void Process::kill() const {
  if (id_ == 0) return;
  ::kill(-id_, SIGKILL);
  ::kill(id_, SIGKILL);  // It may have left its group.
}

Ending Process::stop() {
  constexpr int grace_ms = 100;
  // A pipe holds no more than this, and an escaped grandchild could go on for ever.
  constexpr int most_chunks = 16;
  if (id_ == 0) return ending_;
  close_input();
  pollfd hang_up{from_errors_.number, 0, 0};
  if (hang_up.fd >= 0) ::poll(&hang_up, 1, grace_ms);
  kill();
  note_group(id_, false);
  int status = 0;
  ::waitpid(std::exchange(id_, 0), &status, 0);
  for (int i = 0; i < most_chunks && take_chunk(from_errors_, errors, most_errors);) ++i;
  return ending_ = {WIFSIGNALED(status),
                    WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status)};
}

void exit_with_children(int status) {
  const std::scoped_lock lock(groups_mutex);
  for (const pid_t group : living_groups) ::kill(-group, SIGKILL);
  ::_exit(status);
}

}  // namespace mazemark::os
