// Builds and marks the programs of a class.
#pragma once

#include <filesystem>
#include <stop_token>

#include "mazemark/exam.hpp"

namespace mazemark {

/// One student's work is a file or folder of source, or else a command.
struct Submission {
  std::string name;
  std::filesystem::path source{};
  std::string command{};
};

/// Each file or subfolder is one student's, unless it is hidden or one of those to skip.
std::vector<Submission> submissions_in(const std::filesystem::path& folder,
                                       const std::vector<std::string>& skipped);

/// Whether the file or folder is the source of just one program, in a language that is known.
bool is_one_program(const std::filesystem::path& source);

struct Grading {
  /// These shell commands take the place of every source's language. `{}` is the name of its file.
  std::string build{};
  std::string run{};
  /// Every program may read these, and finds them in its working folder.
  std::vector<std::string> allowed{};
  /// No program may read these, even below a folder that it may read.
  std::vector<std::string> secrets{};
  unsigned threads = 1;
};

/// Calls `on_marks` after each submission, from one thread at a time. It takes over the orphans of
/// this process, to end those that the programs leave behind. Throws InputError for a slip of the
/// teacher's, such as a missing compiler, and if programs cannot be confined as they should be.
std::vector<Marks> grade(const std::vector<Submission>& submissions, const Assignment& assignment,
                         const std::vector<TestCase>& suite, const Grading& grading,
                         const std::stop_token& stop, const std::function<void()>& on_marks);

}  // namespace mazemark
