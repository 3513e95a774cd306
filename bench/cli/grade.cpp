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

namespace fs = std::filesystem;

constexpr const char* programs = "program";
constexpr std::size_t longest_name = 80;

/// These hold answers or marks, and are no student's work.
std::vector<std::string> secrets_from(const Options& options) {
  std::vector<std::string> secrets;
  for (const char* name : {"cases", "export", "out"})
    std::ranges::copy(options.all(name), std::back_inserter(secrets));
  return secrets;
}

bool wants_gradescope(const Options& options) {
  return parse_name(options.text("format"), "format", {"text", "gradescope"}) == 1;
}

std::vector<Submission> submissions_at(const fs::path& path, const Options& options) {
  if (!is_directory(path)) return {{path.stem(), canonical(path)}};
  std::vector<std::string> skipped = secrets_from(options);
  for (const std::string& secret : skipped) {
    if (std::error_code missing; equivalent(path, secret, missing))
      throw InputError("{} holds the submissions, so the marks and cases need another folder",
                       secret);
  }
  std::ranges::copy(options.all("allow"), std::back_inserter(skipped));
  auto found = submissions_in(path, skipped);
  // Gradescope gives each student's files in a folder of their own.
  if (wants_gradescope(options) && found.size() > 1 && is_one_program(path))
    return {{canonical(path).filename(), canonical(path)}};
  if (found.empty()) throw InputError("{} has no submissions", path.string());
  return found;
}

Submission named_submission(const std::string& word) {
  const std::size_t equals = word.find('=', 1);
  const std::string name(trim(word.substr(0, equals)));
  if (equals == std::string::npos || name.empty() || name.size() > longest_name) {
    throw InputError(
        "there is no folder '{}'; a single program is NAME=COMMAND, as in 'ann=python3 ann.py', "
        "with a name of at most {} bytes",
        excerpt(word), longest_name);
  }
  const std::string rest = word.substr(equals + 1);
  std::error_code no_path;
  const bool is_folder =
      rest.find_first_of("./") != std::string::npos && fs::is_directory(rest, no_path);
  return is_folder ? Submission{name, fs::canonical(rest)} : Submission{name, {}, rest};
}

/// The files that a command names must be known before any output is claimed.
void record_files_of(const std::string& command) {
  try {
    const CommandLine records_its_files(command);
  } catch (const InputError&) {
    return;  // The grading tells whose slip a missing program is.
  }
}

std::vector<Submission> submissions_from(const Options& options) {
  std::vector<Submission> all;
  for (const std::string& word : options.all(programs)) {
    std::error_code no_path;
    for (Submission& each : fs::exists(word, no_path) ? submissions_at(word, options)
                                                      : std::vector{named_submission(word)}) {
      if (std::ranges::count(all, each.name, &Submission::name) > 0)
        throw InputError("two programs are called '{}'", excerpt(each.name));
      if (each.source.empty()) record_files_of(each.command);
      all.push_back(std::move(each));
    }
  }
  if (all.empty() && !options.given("export"))
    throw InputError("name a program, as in 'ann=python3 ann.py', or a folder of submissions");
  if (wants_gradescope(options) && all.size() != 1) {
    throw InputError(
        "--format gradescope is for one submission, not {}; a folder that is one student's is "
        "NAME=./FOLDER",
        all.size());
  }
  return all;
}

Grading grading_from(const Options& options, const std::vector<Submission>& submissions) {
  if (options.given("build") && !options.given("run"))
    throw InputError("--build needs --run, which starts what was built");
  if (options.given("run") &&
      std::ranges::all_of(submissions, &fs::path::empty, &Submission::source))
    throw InputError("--build and --run are for a folder of submissions");
  for (const std::string& path : options.all("allow")) {
    if (!fs::exists(path)) throw InputError("--allow names {}, which does not exist", path);
  }
  return {options.if_given("build", std::identity()).value_or(""),
          options.if_given("run", std::identity()).value_or(""), options.all("allow"),
          secrets_from(options), threads_from(options)};
}

double share_from(const std::string& text) {
  return text.ends_with('%') ? parse_real(trim(text, "%"), "--fail-below", 0, 100) / 100
                             : parse_real(text, "--fail-below", 0, 1);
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
                          parse_whole(options.text("seed"), "--seed"), assignment.terrain,
                          assignment.answer);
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
  const std::vector<Submission> submissions = submissions_from(options);
  const Grading grading = grading_from(options, submissions);
  const double lowest_share = options.if_given("fail-below", share_from).value_or(0);
  std::vector<Student> students;
  students.reserve(submissions.size());
  for (const Submission& submission : submissions) students.push_back({submission.name});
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

  Progress progress{0, students.size()};
  const auto show = progress_bar("programs");
  if (show) show(progress);
  note_on_interrupt("no marks were written");
  const auto marks = grade(submissions, assignment, suite, grading, interrupt_token(), [&] {
    progress.share = static_cast<double>(++progress.done) / static_cast<double>(progress.total);
    if (show) show(progress);
  });
  for (std::size_t i = 0; i < marks.size(); ++i) students[i].marks = marks[i];

  // Neither a full disk nor a reader that has left may cost both copies of the marks.
  const std::string shown = wants_gradescope(options)
                                ? gradescope_results(students[0], assignment, suite)
                                : marks_table(students);
  try {
    if (out) out->write(students, assignment, suite);
  } catch (const std::exception&) {
    print(shown);
    throw;
  }
  print(shown);
  const bool is_below = std::ranges::min(students, {}, &Student::share).share() < lowest_share;
  return is_below ? exit_low_mark : exit_done;
}

}  // namespace

Command grade_command() {
  return {
      .name = "grade",
      .synopsis = "(FOLDER | NAME=COMMAND...) [OPTIONS]",
      .summary = "Build and mark programs that solve mazes, each in a sandbox",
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
           {"Building and running",
            {{"build", "COMMAND", "a shell command that builds each submission; {} is its file"},
             {"run", "COMMAND", "one that runs it, in place of Python, C, C++ or Java"},
             {"allow", "PATH", "let every program read this too", {}, true},
             {"no-sandbox", "", "run the programs with all your rights"},
             {"timeout", "SECONDS", "of CPU time for each maze, beside a program's start",
              fmt::format("{}", Assignment{}.timeout.count())},
             threads_option()}},
           {"Mazes and output",
            {{"count", "N", "random mazes, beside the built-in cases", "8"},
             {"seed", "N", "the seed of the random mazes", "1"},
             {"cases", "PATH", "add the mazes of this file or folder", {}, true},
             {"export", "FOLDER", "write each case as the programs get it"},
             {"out", "FOLDER", "write marks.csv, and a page of feedback for each student"},
             {"format", "NAME", "text, or gradescope for one submission's results.json", "text"},
             {"fail-below", "SHARE", "exit with 1 if a mark is lower, as with 0.8 or 80%"},
             force_option()}},
           file_options()},
      .examples = {"submissions --out marks", "submissions --run 'node {}'",
                   "'eve=java Eve' --input matrix --answer length"},
      .run = execute_grade,
      .positional_name = programs};
}

}  // namespace mazemark::cli
