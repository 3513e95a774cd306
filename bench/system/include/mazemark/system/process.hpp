#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "mazemark/system/clock.hpp"
#include "mazemark/system/sandbox.hpp"

namespace mazemark::os {

/// Gives the path of a program, as a shell would find it. Throws InputError if there is none.
std::string find_program(const std::string& name);

/// Gives the file that this process runs, and then any that it was started as.
std::vector<std::string> own_paths();

/// Becomes the program whose path is the first word. Throws InputError if it cannot.
[[noreturn]] void replace_process(std::vector<std::string> words);

/// How a process ended: by this signal, or with this exit status.
struct Ending {
  bool is_signal = false;
  int number = 0;

  /// Whether it was by one of the signals with which a job is ended.
  [[nodiscard]] bool was_ordered() const;
  [[nodiscard]] std::string text() const;
};

/// What a process and all its descendants use.
struct Usage {
  Seconds cpu_time{};
  /// Each page that they share counts once, where that could matter to `most_bytes`.
  std::uint64_t resident_bytes = 0;
  std::uint64_t tasks = 0;
  /// One of their threads runs, or waits only for a core or a disk.
  bool is_busy = false;
};

/// A process in a group of its own, which dies with this object, this thread or this program.
class Process {
 public:
  /// The first word is the program's path. Throws InputError if it cannot start, and WorkError if
  /// that is no fault of the program's. Any sandbox must outlive it.
  Process(std::vector<std::string> words, const std::string& folder,
          const Sandbox* sandbox = nullptr);
  ~Process() { stop(); }

  /// Waits at most this long for a pipe to be ready, and moves a chunk through each that is.
  void exchange(Seconds patience);
  void close_input() { to_input_ = {}; }
  [[nodiscard]] bool has_closed_output() const { return from_output_.number < 0; }
  [[nodiscard]] bool has_ended() const;
  /// This reads all of /proc, so it should not be asked often.
  [[nodiscard]] Usage usage(std::uint64_t most_bytes = UINT64_MAX) const;
  /// Closes its input, gives it a moment to leave, and kills its group. It may be called again.
  Ending stop();
  /// Kills its group at once. Another thread may call this while this one is not in `stop`.
  void kill() const;

  /// This is still to be written to it.
  std::string_view input;
  std::string output;
  /// Only the last `most_errors` bytes of its standard error are kept.
  std::string errors;
  std::size_t most_errors = 2000;
  /// It was killed for having more processes and threads than a sandbox allows.
  bool has_too_many_tasks = false;

 private:
  void answer_request();

  Descriptor to_input_;
  Descriptor from_output_;
  Descriptor from_errors_;
  Descriptor requests_;
  int id_ = 0;
  const Sandbox* sandbox_;
  /// This is at least the number of its processes and threads.
  std::uint64_t tasks_ = 1;
  Ending ending_;
};

/// Kills the group of every Process, and ends this program with no destructor run.
[[noreturn]] void exit_with_children(int status);

}  // namespace mazemark::os
