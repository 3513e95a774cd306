// Marks a class of programs.
#pragma once

#include <stop_token>

#include "mazemark/exam.hpp"

namespace mazemark {

/// Grades each command, and calls `on_marks` after each, from one thread at a time. It takes over
/// the orphans of this process, to end those that the programs leave behind. Throws InputError if
/// the programs are to be confined, and this system cannot do that.
std::vector<Marks> grade(const std::vector<std::string>& commands, const Assignment& assignment,
                         const std::vector<TestCase>& suite, unsigned threads,
                         const std::stop_token& stop, const std::function<void()>& on_marks);

}  // namespace mazemark
