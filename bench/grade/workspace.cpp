#include "workspace.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "mazemark/shell_words.hpp"
#include "mazemark/system/file.hpp"
#include "mazemark/system/process.hpp"
#include "mazemark/system/temporary_folder.hpp"

namespace mazemark {
namespace {

namespace fs = std::filesystem;

constexpr os::Seconds time_to_build{60};

/// A word may be a path, an option with one, a class path, a Java class or a Python module.
std::vector<fs::path> paths_named_by(const std::string& word) {
  std::vector<fs::path> paths{word, word + ".py", word + ".class"};
  for (const std::string_view part : words(std::string_view(word).substr(word.find('=') + 1), ":"))
    paths.emplace_back(part);
  std::error_code no_path;
  if (exists(paths[2], no_path))
    std::ranges::copy(os::matches("", word + "$*.class"), std::back_inserter(paths));
  // The teacher's working folder is nobody's own.
  std::erase_if(paths, [&](const fs::path& path) {
    return !exists(path, no_path) || !fs::relative(".", path).native().starts_with("..");
  });
  return paths;
}

/// A compiler's first error is the cause of its others.
std::string first_error_in(std::string_view log) {
  const auto lines = words(log, "\r\n");
  const auto error = std::ranges::find_if(lines, [](std::string_view line) {
    return line.find("error:") != std::string_view::npos ||
           line.find("undefined reference") != std::string_view::npos;
  });
  return lines.empty() ? "" : std::string(trim(error == lines.end() ? lines.back() : *error));
}

}  // namespace

Workspace::Workspace(const Submission& submission, const Grading& grading, fs::path folder,
                     Toolchains& toolchains)
    : folder_(std::move(folder)), home_(os::Sandbox::home_in(folder_)) {
  fs::create_directories(home_);
  // The course's library is found by the bare names of its files too.
  std::map<std::string, fs::path> library;
  for (const std::string& allowed : grading.allowed) {
    library.emplace(fs::canonical(allowed).filename(), fs::absolute(allowed));
    std::error_code is_a_file;
    for (const fs::path& entry : fs::directory_iterator(allowed, is_a_file))
      library.emplace(entry.filename(), absolute(entry));
  }
  if (submission.source.empty()) {
    take_command(submission.command, toolchains);
  } else {
    Words names;
    for (const auto& [name, path] : library) names.push_back(name);
    take_source(submission.source, grading, names, toolchains);
  }
  for (const std::string& allowed : grading.allowed) show(allowed);
  std::error_code has_its_own;
  for (const auto& [name, path] : library) create_symlink(path, home_ / name, has_its_own);
}

void Workspace::show(const fs::path& path) {
  access_.readable.push_back(path);
  const fs::path link = (home_ / path / "").lexically_normal().parent_path();
  // No link may be made by way of another, as that would put it in the teacher's folder.
  std::error_code is_taken;
  if (!link.native().starts_with(home_.native() + '/') ||
      fs::weakly_canonical(link, is_taken) != link)
    return;
  create_directories(link.parent_path(), is_taken);
  create_symlink(absolute(path), link, is_taken);
}

std::string Workspace::use_tool(const std::string& name, Toolchains& toolchains) {
  std::string path = toolchains.use(name, access_);
  access_.readable.emplace_back(path);
  if (name.find('/') == std::string::npos) tools.push_back(path);
  return path;
}

void Workspace::take_command(const std::string& command, Toolchains& toolchains) {
  plan_.run = shell_words(command);
  // A missing file is the student's, but a name that is not on the PATH is the teacher's slip.
  const bool is_on_path = plan_.run.empty() || plan_.run[0].find('/') == std::string::npos;
  try {
    unconfined_ = CommandLine(command).words();
  } catch (const InputError& error) {
    if (is_on_path) throw;
    fault = error.what();
    return;
  }
  for (std::string& word : plan_.run) {
    if ((is_on_path && &word == plan_.run.data()) ||
        (Toolchains::is_installed(word) && fs::exists(word))) {
      word = use_tool(word, toolchains);
      continue;
    }
    for (const fs::path& path : paths_named_by(word)) show(own_files.emplace_back(path));
    if (word.starts_with("../")) word = fs::absolute(word);
  }
}

Words Workspace::shell_command(std::string command, const std::string& file,
                               Toolchains& toolchains) {
  if (command.empty()) return {};
  const Words all = shell_words(command);
  for (const std::string& word : all) {
    if (&word == all.data() && word != "cd" && word != "exec" &&
        word.find_first_of("/={$;&|()<>") == std::string::npos) {
      use_tool(word, toolchains);
    } else if (word.find('/') == std::string::npos || Toolchains::is_installed(word)) {
      try {
        toolchains.use(word, access_);
      } catch (const InputError&) {
        continue;  // Most words are no programs.
      }
    } else if (word.starts_with('/') && !paths_named_by(word).empty()) {
      access_.readable.emplace_back(word);
    }
  }
  boost::replace_all(command, "{}", "\"$1\"");
  return {"/bin/sh", "-c", command, "sh", "./" + file};
}

void Workspace::take_source(const fs::path& source, const Grading& grading, const Words& library,
                            Toolchains& toolchains) {
  own_files = {source};
  try {
    copy_work(source, home_, grading.secrets);
    if (grading.run.empty()) plan_ = plan_for(home_, library);
  } catch (const InputError& error) {
    fault = error.what();
    return;
  }
  if (!grading.run.empty()) {
    const std::string file = is_directory(source) ? "" : source.filename();
    plan_ = {shell_command(grading.build, file, toolchains),
             shell_command(grading.run, file, toolchains)};
    return;
  }
  for (Words* command : {&plan_.run, &plan_.build}) {
    if (!command->empty() && !command->front().starts_with("./"))
      command->front() = use_tool(command->front(), toolchains);
  }
}

os::Sandbox Workspace::sandbox(Access access) const {
  access.add(access_);
  return {folder_, access.readable, access.hidden, access.environment(home_)};
}

void Workspace::require_tool(const std::string& tool, const Access& shared,
                             const std::stop_token& stop) const {
  const os::Sandbox confines = sandbox(shared);
  // It starts far from the work, of which it then runs nothing. Not every tool has this option.
  const auto try_in = [&](const os::Sandbox* place) {
    return run_once({{tool, "--version"}, "/", place}, "", time_to_build, stop);
  };
  const Finish finish = try_in(&confines);
  if (!finish.failure || try_in(nullptr).failure) return;
  throw InputError("{} does not run in the sandbox: {}", tool,
                   excerpt(first_error_in(finish.errors), 300))
      .advising("name what it needs with {}", {{"allow"}});
}

void Workspace::build(const os::Sandbox* sandbox, const std::stop_token& stop) {
  // Errors go to the output, whose beginning is kept.
  Words words{"/bin/sh", "-c", "exec \"$@\" 2>&1", "sh"};
  words.insert(words.end(), plan_.build.begin(), plan_.build.end());
  const Finish finish = run_once({words, home_, sandbox}, "", time_to_build, stop);
  if (finish.exit_status == 0) {
    if (plan_.is_java) plan_.run.push_back(main_class_in(home_));
    return;
  }
  log = finish.output.substr(0, 1U << 16U);
  const std::string error = finish.exit_status ? first_error_in(log) : "";
  fault =
      "it does not build: " + (error.empty() && finish.failure ? finish.failure->reason : error);
}

void Workspace::build_and_use(const std::optional<Access>& shared, const std::stop_token& stop,
                              const std::function<void(const Launch&)>& use) {
  const std::unique_ptr<const os::Sandbox> confines(shared ? new os::Sandbox(sandbox(*shared))
                                                           : nullptr);
  try {
    if (fault.empty() && !plan_.build.empty()) build(confines.get(), stop);
    std::error_code unreadable;
    for (fs::recursive_directory_iterator entry(folder_, unreadable);
         !unreadable && entry != fs::end(entry); entry.increment(unreadable))
      kept_.insert(*entry);
    if (fault.empty())
      use(!confines && !unconfined_.empty() ? Launch{unconfined_}
                                            : Launch{plan_.run, home_, confines.get()});
  } catch (const InputError& error) {
    fault = error.what();
  } catch (const fs::filesystem_error& error) {
    fault = "its build left no usable program: " + error.code().message();
  }
  os::remove_tree(folder_);
}

void Workspace::tidy() const {
  std::error_code unreadable;
  for (fs::recursive_directory_iterator entry(folder_, unreadable);
       !unreadable && entry != fs::end(entry); entry.increment(unreadable)) {
    if (kept_.contains(*entry)) continue;
    entry.disable_recursion_pending();
    os::remove_tree(*entry);
  }
}

}  // namespace mazemark
