// What one student is told. A program can print anything, and that stays text.
#pragma once

#include "mazemark/grade.hpp"

namespace mazemark::cli {

struct Student {
  std::string name;
  Marks marks{};

  [[nodiscard]] double share() const {
    return static_cast<double>(marks.passed) / static_cast<double>(marks.reasons.size());
  }
  /// This says in one line why it lost marks.
  [[nodiscard]] std::string reason() const;
};

/// Shows its failure beside a right answer, as an SVG.
std::string picture_of(const Student& student, const std::string& note);

std::string page_of(const Student& student, const Assignment& assignment,
                    const std::vector<TestCase>& suite);

/// Gives Gradescope's results.json.
std::string gradescope_results(const Student& student, const Assignment& assignment,
                               const std::vector<TestCase>& suite);

}  // namespace mazemark::cli
