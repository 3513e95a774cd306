// How `grade` shows and stores marks. A name can be any text, and stays text.
#pragma once

#include "feedback.hpp"
#include "interrupt.hpp"

namespace mazemark::cli {

std::string marks_table(const std::vector<Student>& students);

/// The claim on a folder's marks.csv, which keeps another grader from the students' files too.
class MarksFolder {
 public:
  /// Throws InputError if the marks would replace an input, or anything else without leave.
  MarksFolder(const std::string& folder, const std::vector<Student>& students, bool may_replace);
  void write(const std::vector<Student>& students, const Assignment& assignment,
             const std::vector<TestCase>& suite);

 private:
  std::string folder_;
  bool may_replace_;
  OutputFile table_;
};

/// Writes a file for each case, and a README.txt with their answers.
void export_suite(const std::string& folder, const std::vector<TestCase>& suite,
                  const Assignment& assignment, bool may_replace);

}  // namespace mazemark::cli
