// How `grade` shows and stores marks. A name can be any text, and stays text.
#pragma once

#include "mazemark/grade.hpp"

namespace mazemark::cli {

struct Student {
  std::string name;
  std::string command;
  Marks marks{};
};

std::string marks_table(const std::vector<Student>& students, std::size_t total);

/// The files that the students' commands name.
std::vector<std::string> files_of(const std::vector<Student>& students);

/// Throws InputError if the marks would replace an input, or anything else without leave.
void require_room_for_marks(const std::string& folder, const std::vector<Student>& students,
                            const std::vector<std::string>& inputs, bool may_replace);
void write_marks(const std::string& folder, const std::vector<Student>& students,
                 const Assignment& assignment, std::size_t total, bool may_replace);

/// Writes a file for each case, and a README.txt with their answers.
void export_suite(const std::string& folder, const std::vector<TestCase>& suite,
                  const Assignment& assignment, const std::vector<std::string>& inputs,
                  bool may_replace);

}  // namespace mazemark::cli
