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

/// Throws InputError if the marks would replace a program, or anything else without leave.
void require_room_for_marks(const std::string& folder, const std::vector<Student>& students,
                            bool may_replace);
void write_marks(const std::string& folder, const std::vector<Student>& students, std::size_t total,
                 bool may_replace);

}  // namespace mazemark::cli
