#include "feedback.hpp"

#include <nlohmann/json.hpp>

#include "mazemark/goal_field.hpp"
#include "mazemark/picture.hpp"

namespace mazemark::cli {
namespace {

constexpr std::string_view feedback_head = R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<style>
body { max-width: 46rem; margin: 2rem auto; padding: 0 1rem; font: 16px/1.5 sans-serif; color: #22262e; }
h1, p, td { overflow-wrap: anywhere; }
pre { max-height: 20rem; padding: .75rem; overflow: auto; background: #f3f4f6; }
svg { max-width: 100%; height: auto; }
table { width: 100%; border-collapse: collapse; }
th, td { padding: .25rem .5rem; border-top: 1px solid #ddd; text-align: left; vertical-align: top; }
td:first-child { width: 40%; }
</style>
)";

/// Each is a heading and its text.
std::vector<std::pair<std::string, std::string>> evidence_of(const Marks& marks,
                                                             const Assignment& assignment) {
  constexpr std::size_t longest = 4000;
  if (!marks.failure) return {};
  const Attempt& failure = *marks.failure;
  std::vector<std::pair<std::string, std::string>> parts;
  if (marks.has_started) parts.emplace_back("The input", input_for(failure.maze, assignment));
  if (!trim(failure.output).empty()) {
    parts.emplace_back(
        marks.has_started ? "What your program printed" : "What the build printed",
        failure.output.substr(0, longest) + (failure.output.size() > longest ? "..." : ""));
  }
  const std::string& reason = failure.verdict.reason;
  if (const std::size_t errors = reason.find('\n'); errors != std::string::npos)
    parts.emplace_back("The end of its standard error", reason.substr(errors + 1));
  return parts;
}

/// The id of a random maze has the teacher's seed in it, and that of a file the teacher's path.
std::string name_of_case(const std::vector<TestCase>& suite, std::size_t index) {
  const bool is_id = suite[index].name.find_first_of("/:") != std::string::npos;
  return is_id ? fmt::format("maze {}", index + 1) : suite[index].name;
}

std::string score_of(const Student& student) {
  return fmt::format("{} of {} cases ({:.0f}%)", student.marks.passed, student.marks.reasons.size(),
                     std::floor(100 * student.share()));
}

std::string lead_of(const Student& student) {
  if (!student.marks.failure) return "Every answer is right.";
  if (!student.marks.has_started) return "Your program could not be run: " + student.reason();
  return "On the smallest failing maze that was found, " + student.reason();
}

}  // namespace

std::string Student::reason() const {
  if (!marks.failure) return "";
  const std::string text = in_one_line(marks.failure->verdict);
  return printable(marks.remark.empty() ? text : marks.remark + "; " + text);
}

std::string picture_of(const Student& student, const std::string& note) {
  const Attempt& failure = student.marks.failure.value();
  std::string caption(to_string(failure.verdict.fault));
  std::ranges::replace(caption, '_', ' ');
  const Instance& maze = failure.maze;
  const Path shortest = shortest_path(maze);
  const std::array<Panel, 2> panels{
      {{excerpt(student.name, 40), caption, failure.path, failure.verdict.step, {}, note},
       {"a right answer",
        shortest.empty()
            ? "no path"
            : fmt::format("path {}", to_string(check_walk(maze, shortest).cost.value(), maze)),
        shortest}}};
  return draw_panels(maze, panels, PictureKind::svg);
}

std::string page_of(const Student& student, const Assignment& assignment,
                    const std::vector<TestCase>& suite) {
  const Marks& marks = student.marks;
  std::string html =
      fmt::format("{0}<title>{1}</title>\n<h1>{1}: {2}</h1>\n<p>{3}</p>\n", feedback_head,
                  escaped(student.name), score_of(student), escaped(lead_of(student)));
  if (marks.failure && marks.has_started) html += picture_of(student, "");
  for (const auto& [heading, text] : evidence_of(marks, assignment))
    html += fmt::format("<h2>{}</h2>\n<pre>{}</pre>\n", heading, escaped(text));
  if (!marks.convention.empty())
    html += fmt::format("<p>Your paths were read as {}.</p>\n", escaped(marks.convention));
  if (!marks.failure || !marks.has_started) return html + "</html>\n";
  html += "<h2>The cases that earned no mark</h2>\n<table>\n<tr><th>case<th>why\n";
  for (std::size_t i = 0; i < suite.size(); ++i) {
    if (!marks.reasons[i].empty())
      html += fmt::format("<tr><td>{}<td>{}\n", escaped(name_of_case(suite, i)),
                          escaped(marks.reasons[i]));
  }
  return html + "</table>\n</html>\n";
}

std::string gradescope_results(const Student& student, const Assignment& assignment,
                               const std::vector<TestCase>& suite) {
  std::string output = fmt::format("{}. {}\n", score_of(student), lead_of(student));
  for (const auto& [heading, text] : evidence_of(student.marks, assignment))
    output += fmt::format("\n{}:\n{}\n", heading, text);
  nlohmann::ordered_json results{{"score", student.marks.passed},
                                 {"output", printable(output)},
                                 {"output_format", "text"},
                                 {"test_output_format", "text"},
                                 {"test_name_format", "text"}};
  for (std::size_t i = 0; i < suite.size(); ++i) {
    const std::string& reason = student.marks.reasons[i];
    results["tests"].push_back({{"name", name_of_case(suite, i)},
                                {"score", reason.empty() ? 1 : 0},
                                {"max_score", 1},
                                {"status", reason.empty() ? "passed" : "failed"},
                                {"output", printable(reason)}});
  }
  return results.dump(2) + '\n';
}

}  // namespace mazemark::cli
