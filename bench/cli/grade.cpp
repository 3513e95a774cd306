#include "mazemark/grade.hpp"

#include "console.hpp"
#include "interrupt.hpp"
#include "marks_output.hpp"
#include "mazemark/corpus.hpp"
#include "mazemark/external.hpp"
#include "python_commands.hpp"
#include "shared_options.hpp"

namespace mazemark::cli {
namespace {

constexpr const char* programs = "program";
constexpr std::size_t longest_name = 80;

std::vector<Student> students_from(const Options& options) {
  std::vector<Student> students;
  for (const std::string& word : options.all(programs)) {
    const std::size_t equals = word.find('=', 1);
    const std::string name(trim(word.substr(0, equals)));
    if (equals == std::string::npos || name.empty() || name.size() > longest_name) {
      throw InputError(
          "a program is NAME=COMMAND, as in 'ann=python3 ann.py', with a name of at most {} bytes; "
          "not '{}'",
          longest_name, excerpt(word));
    }
    if (std::ranges::count(students, name, &Student::name) > 0)
      throw InputError("two programs are called '{}'", excerpt(name));
    students.push_back({name, word.substr(equals + 1)});
    try {
      const CommandLine records_its_files(students.back().command);
    } catch (const InputError&) {
      continue;  // A missing program costs only its own marks.
    }
  }
  if (students.empty() && !options.given("export"))
    throw InputError("name a program, as in 'ann=python3 ann.py'");
  return students;
}

Assignment assignment_from(const Options& options) {
  Assignment assignment{.input = static_cast<Assignment::Input>(
                            parse_name(options.text("input"), "input", {"text", "matrix"})),
                        .base = static_cast<int>(parse_whole(options.text("base"), "--base", 0, 1)),
                        .expects_shortest = parse_name(options.text("expect"), "expectation",
                                                       {"shortest", "path"}) == 0,
                        .is_strict = options.given("strict"),
                        .terrain = terrain_kinds().choose(options.text("terrain")).label(),
                        .is_confined = !options.given("no-sandbox"),
                        .timeout = std::chrono::duration<double>(
                            parse_real(options.text("timeout"), "--timeout", 0.01, 3600))};
  const std::string answer = options.text("answer");
  const std::size_t colon = answer.find(':');
  assignment.answer = static_cast<Assignment::Answer>(
      parse_name(answer.substr(0, colon), "answer", {"path", "length", "says"}));
  if (colon != std::string::npos) assignment.phrase = answer.substr(colon + 1);
  if (assignment.phrase.empty() == (assignment.answer == Assignment::Answer::says))
    throw InputError("--answer is path, length, or says:TEXT with the words for a path");
  if (parse_name(options.text("protocol"), "protocol", {"text", "json"}) == 1) {
    if (options.given("input") || options.given("answer") || options.given("base"))
      throw InputError("--protocol json has its own input and answer, counted from 0");
    assignment.input = Assignment::Input::json;
  }
  return assignment;
}

std::vector<TestCase> suite_from(const Options& options, const Assignment& assignment,
                                 const Catalogues& catalogues) {
  auto suite = test_suite(parse_whole(options.text("count"), "--count", 0, 10'000),
                          parse_whole(options.text("seed"), "--seed"), assignment.terrain);
  if (!options.given("cases")) {
    forbid(options, file_options(), "needs --cases");
    return suite;
  }
  Inputs cases = inputs_from(options);
  cases.paths = options.all("cases");
  const Source source = open_inputs(cases, catalogues.generators, import_dataset);
  for (const std::string& caveat : source.caveats) log_warning(caveat);
  for (const std::string& reading : source.readings) log_info(reading);
  std::ranges::move(cases_from(source, assignment), std::back_inserter(suite));
  return suite;
}

ExitStatus execute_grade(const Options& options, const Catalogues& catalogues) {
  std::vector<Student> students = students_from(options);
  const Assignment assignment = assignment_from(options);
  const auto suite = suite_from(options, assignment, catalogues);
  std::optional<MarksFolder> out;
  if (options.given("out") && !students.empty())
    out.emplace(options.text("out"), students, options.given("force"));
  if (options.given("export")) {
    export_suite(options.text("export"), suite, assignment, options.given("force"));
    log_info(fmt::format("{} has {} cases", options.text("export"), suite.size()));
  }
  if (students.empty()) return exit_done;

  std::vector<std::string> commands(students.size());
  std::ranges::transform(students, commands.begin(), &Student::command);
  Progress progress{0, students.size()};
  const auto show = progress_bar("programs");
  if (show) show(progress);
  note_on_interrupt("no marks were written");
  const auto marks =
      grade(commands, assignment, suite, threads_from(options), interrupt_token(), [&] {
        progress.share = static_cast<double>(++progress.done) / static_cast<double>(progress.total);
        if (show) show(progress);
      });
  for (std::size_t i = 0; i < marks.size(); ++i) students[i].marks = marks[i];

  if (out) out->write(students, assignment, suite.size());
  print(marks_table(students, suite.size()));
  return exit_done;
}

}  // namespace

Command grade_command() {
  return {
      .name = "grade",
      .synopsis = "NAME=COMMAND... [OPTIONS]",
      .summary = "Mark programs that solve mazes, each in a sandbox",
      .common = {"input", "answer", "cases", "out"},
      .options =
          {{"What the programs read and print",
            {{"input", "FORM",
              "text: ROWS COLS, then rows of # . S G; or matrix: ROWS COLS, rows of 0 and "
              "1, then the start's and the goal's row and column",
              "text"},
             {"answer", "FORM",
              "path: in any usual way of printing one; length: its last whole number; or "
              "says:TEXT, which it prints if there is a path",
              "path"},
             {"strict", "", "a path is all its pairs in brackets, row first, start to goal"},
             {"base", "0|1",
              "the number of the first row and column, in a matrix's ends and with --strict", "0"},
             {"terrain", "NAME", "give cells costs, as digits: random, mud or hills", flat_terrain},
             {"protocol", "NAME", "text, or json to speak as run's --external does", "text"},
             {"expect", "WHAT", "shortest, or path for any legal one", "shortest"}}},
           {"Mazes and output",
            {{"count", "N", "random mazes, beside the built-in cases", "8"},
             {"seed", "N", "the seed of the random mazes", "1"},
             {"cases", "PATH", "add the mazes of this file or folder", {}, true},
             {"export", "FOLDER", "write each case as the programs get it"},
             {"no-sandbox", "", "run the programs with all your rights"},
             {"timeout", "SECONDS", "of CPU time for each maze, beside a program's start",
              fmt::format("{}", Assignment{}.timeout.count())},
             {"out", "FOLDER", "write marks.csv, and each wrong program's smallest failing maze"},
             force_option(),
             threads_option()}},
           file_options()},
      .examples = {"'ann=python3 ann.py' bob=./bob --out marks",
                   "'eve=java Eve' --input matrix --answer length"},
      .run = execute_grade,
      .positional_name = programs};
}

}  // namespace mazemark::cli
