#include "marks_output.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <boost/locale/encoding_utf.hpp>
#include <filesystem>

#include "mazemark/shortest.hpp"

namespace mazemark::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::array feedback_suffixes{".html", ".txt", ".svg", ".log"};

/// Whatever the name, its files lie in the folder, can be seen, and are no other name's.
std::string file_of(const fs::path& folder, std::string_view name, std::string_view suffix) {
  std::string safe;
  for (const char c : name) {
    const auto byte = static_cast<unsigned char>(c);
    const bool is_odd =
        byte < ' ' || c == '/' || c == '\\' || c == '%' || (c == '.' && safe.empty());
    safe += is_odd ? fmt::format("%{:02X}", byte) : std::string(1, c);
  }
  // A file system takes no name of over 255 bytes, and one student's must not stop the rest.
  constexpr std::size_t longest = 200;
  if (safe.size() > longest)
    safe = fmt::format("{}%{:x}", safe.substr(0, longest), std::hash<std::string>()(safe));
  return folder / safe.append(suffix);
}

/// The apostrophe keeps a spreadsheet from taking the text for a formula.
std::string csv_field(std::string text) {
  if (text.find_first_of("=+-@\t\r") == 0) text = fmt::format("'{}", text);
  if (text.find_first_of("\",;\t\r\n") == std::string::npos) return text;
  return fmt::format("\"{}\"", boost::replace_all_copy(text, "\"", "\"\""));
}

std::size_t characters_in(std::string_view text) {
  return boost::locale::conv::utf_to_utf<char32_t>(text.begin(), text.end()).size();
}

}  // namespace

std::string marks_table(const std::vector<Student>& students) {
  std::size_t width = 4;
  for (const Student& student : students)
    width = std::max(width, characters_in(excerpt(student.name, 30)));
  std::string table = fmt::format("{:<{}}  {:>7}  {}\n", "name", width, "passed",
                                  "smallest failure, in rows by columns");
  for (const Student& student : students) {
    const auto& [name, marks] = student;
    std::string failure;
    if (marks.failure) {
      const auto [cols, rows] = marks.failure->maze.grid->size();
      failure = fmt::format("  {} by {}{}: {}", rows, cols,
                            marks.is_smallest ? "" : " (not fully shrunk)", student.reason());
      if (!marks.not_run.empty()) failure += fmt::format("; {} not run", marks.not_run.size());
      if (!marks.has_started) failure = "  " + student.reason();
    }
    table += fmt::format("{:<{}}  {:>7}{}\n", excerpt(name, 30), width,
                         fmt::format("{}/{}", marks.passed, marks.reasons.size()), failure);
  }
  return table;
}

MarksFolder::MarksFolder(const std::string& folder, const std::vector<Student>& students,
                         bool may_replace)
    : folder_(folder),
      may_replace_(may_replace),
      table_(fs::path(folder) / "marks.csv", may_replace) {
  for (const Student& student : students) {
    for (const char* suffix : feedback_suffixes)
      require_free(file_of(folder, student.name, suffix), may_replace);
  }
}

void MarksFolder::write(const std::vector<Student>& students, const Assignment& assignment,
                        const std::vector<TestCase>& suite) {
  auto uninterrupted = defer_interrupt();
  std::string csv = "name,passed,total,reason,failed_cases,not_run,convention,percent\n";
  for (const Student& student : students) {
    const auto& [name, marks] = student;
    csv += fmt::format("{},{},{},{},{},{},{},{:.1f}\n", csv_field(name), marks.passed, suite.size(),
                       csv_field(student.reason()), csv_field(join(marks.failed, "; ")),
                       csv_field(join(marks.not_run, "; ")), csv_field(marks.convention),
                       100 * student.share());
    // A program that has been mended must not keep the failure of its last version.
    for (const char* suffix : feedback_suffixes) {
      if (may_replace_ && !marks.failure) fs::remove(file_of(folder_, name, suffix));
    }
    write_whole(file_of(folder_, name, ".html"), page_of(student, assignment, suite), may_replace_);
    if (!marks.failure) continue;
    write_whole(file_of(folder_, name, ".txt"),
                input_for(marks.failure->maze, {.terrain = assignment.terrain}), may_replace_);
    write_whole(file_of(folder_, name, ".svg"), picture_of(student, student.reason()),
                may_replace_);
    write_whole(file_of(folder_, name, ".log"), marks.failure->output, may_replace_);
  }
  table_.finish(csv, std::move(uninterrupted));
}

void export_suite(const std::string& folder, const std::vector<TestCase>& suite,
                  const Assignment& assignment, bool may_replace) {
  OutputFile readme(fs::path(folder) / "README.txt", may_replace);
  const char* const suffix = assignment.input == Assignment::Input::json ? "jsonl" : "txt";
  std::map<fs::path, std::string> files;
  std::string answers = "file\tshortest\tcase\n";
  for (const auto& [name, maze] : suite) {
    const std::string file = fmt::format("case-{:03}.{}", files.size() + 1, suffix);
    const auto lowest = lowest_cost(maze);
    answers +=
        fmt::format("{}\t{}\t{}\n", file, lowest ? to_string(*lowest, maze) : "no path", name);
    files[fs::path(folder) / file] = input_for(maze, assignment);
  }
  for (const auto& [path, text] : files) require_free(path, may_replace);
  for (const auto& [path, text] : files) write_whole(path, text, may_replace);
  readme.finish(answers);
}

}  // namespace mazemark::cli
