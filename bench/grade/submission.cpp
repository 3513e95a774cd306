#include "submission.hpp"

#include <algorithm>
#include <map>

#include "mazemark/formats.hpp"
#include "mazemark/grade.hpp"
#include "mazemark/input_record.hpp"
#include "mazemark/text.hpp"

namespace mazemark {
namespace {

namespace fs = std::filesystem;

enum class Language : std::uint8_t { python, c, cpp, java, bytecode };

struct SourceFile {
  /// This is its path within the work.
  fs::path path;
  Language language;
  std::string text;
};
using SourceFiles = std::vector<SourceFile>;

/// Editors, archivers and tools leave these beside the work.
bool is_litter(const fs::path& path) {
  const std::string name = path.filename();
  return name.starts_with('.') || name == "__MACOSX" || name == "__pycache__" ||
         name == "CMakeFiles" || name == "venv";
}

bool is_among(const fs::path& path, const std::vector<std::string>& others) {
  std::error_code missing;
  return std::ranges::any_of(others,
                             [&](const auto& other) { return equivalent(path, other, missing); });
}

/// Gives the plain files of a folder. A link could lead to a classmate's work, so it is left out.
std::vector<fs::path> plain_files_in(const fs::path& source,
                                     const std::vector<std::string>& skipped = {}) {
  constexpr std::uint64_t most_bytes = 1U << 26U;
  constexpr std::size_t most_files = 2000;
  std::vector<fs::path> files;
  std::uint64_t bytes = 0;
  const auto take = [&](const fs::path& path) {
    if (!is_regular_file(symlink_status(path))) return;
    files.push_back(path);
    if ((bytes += file_size(path)) > most_bytes || files.size() > most_files)
      throw InputError("it has over {} MiB or {} files", most_bytes >> 20U, most_files);
  };
  take(source);
  if (!is_directory(source)) return files;
  for (fs::recursive_directory_iterator entry(source); entry != fs::end(entry); ++entry) {
    if (is_litter(*entry) || is_among(*entry, skipped)) {
      entry.disable_recursion_pending();
    } else {
      take(*entry);
    }
  }
  std::ranges::sort(files);
  return files;
}

SourceFiles sources_in(const fs::path& work, bool wants_bytecode = false) {
  using enum Language;
  constexpr std::size_t most_sources = 200;
  const std::map<std::string, Language> languages{
      {".py", python}, {".c", c},       {".cpp", cpp},       {".cc", cpp},
      {".cxx", cpp},   {".java", java}, {".class", bytecode}};
  SourceFiles files;
  for (const fs::path& path : plain_files_in(work)) {
    const auto known = languages.find(lower_case(path.extension().string()));
    if (known != languages.end() && (known->second == bytecode) == wants_bytecode)
      files.push_back({path.lexically_relative(work), known->second, read_file(path)});
    if (files.size() > most_sources) throw InputError("it has over {} source files", most_sources);
  }
  return files;
}

/// Whether some line has these tokens in a row, and is no comment.
bool has_tokens(std::string_view text, std::string_view first, std::string_view second) {
  if (text.find(second) == std::string_view::npos) return false;
  return std::ranges::any_of(words(text, "\n"), [&](std::string_view line) {
    const auto tokens = words(line.substr(0, line.find("//")), " \t\r(\",;");
    const auto at = std::ranges::find(tokens, first);
    return at != tokens.end() && std::find(at + 1, tokens.end(), second) != tokens.end();
  });
}

bool is_used_by_another(const SourceFile& file, const SourceFiles& all) {
  return std::ranges::any_of(all, [&](const SourceFile& other) {
    const std::string name = file.path.stem();
    return &other != &file &&
           (file.language == Language::python
                ? has_tokens(other.text, "import", name) || has_tokens(other.text, "from", name)
                : has_tokens(other.text, "#include", file.path.filename().string()));
  });
}

bool could_be_main(const SourceFile& file, const SourceFiles& all) {
  if (file.language == Language::bytecode)
    return file.text.find({"\0\4main", 6}) != std::string::npos;
  if (file.language != Language::python)
    return has_tokens(file.text, "int", "main") || has_tokens(file.text, "void", "main");
  return !file.path.stem().string().starts_with("__") && !is_used_by_another(file, all);
}

const SourceFile& main_of(const SourceFiles& files) {
  if (files.empty()) throw InputError("{}", no_known_source);
  std::vector<const SourceFile*> mains;
  for (const SourceFile& file : files) {
    if (files.size() == 1 || could_be_main(file, files)) mains.push_back(&file);
  }
  const auto is_called_main = [](const SourceFile* file) {
    return lower_case(file->path.stem().string()) == "main";
  };
  if (std::ranges::any_of(mains, is_called_main)) std::erase_if(mains, std::not_fn(is_called_main));
  if (mains.size() == 1) return *mains[0];
  if (mains.empty()) throw InputError("none of its files has a main program");
  throw InputError("both {} and {} could be the main program; call the right one main",
                   excerpt(mains[0]->path.string()), excerpt(mains[1]->path.string()));
}

/// A file that is named after its student must be named after its public class.
fs::path renamed_for_java(const SourceFile& file, const fs::path& home) {
  for (const std::string_view line : words(file.text, "\n")) {
    auto tokens = words(line, " \t\r{<");
    std::erase(tokens, "final");
    if (!line.starts_with("public") || tokens.size() < 3 || tokens[1] != "class") continue;
    fs::path path = file.path.parent_path() / fs::path(tokens[2]).filename().concat(".java");
    std::error_code left_to_the_compiler;
    if (!fs::exists(home / path, left_to_the_compiler) && !left_to_the_compiler) {
      fs::rename(home / file.path, home / path);
      return path;
    }
  }
  return file.path;
}

/// A name that begins with a dash or an @ must not pass for an option.
std::string as_argument(const fs::path& path) { return "./" + path.string(); }

}  // namespace

std::vector<Submission> submissions_in(const fs::path& folder,
                                       const std::vector<std::string>& skipped) {
  std::map<fs::path, std::string> names;
  std::map<std::string, int> namesakes;
  for (const fs::path& path : fs::directory_iterator(folder)) {
    if (is_litter(path) || is_among(path, skipped)) continue;
    std::error_code missing;
    ++namesakes[names[path] = is_directory(path, missing) ? path.filename() : path.stem()];
  }
  std::vector<Submission> submissions;
  submissions.reserve(names.size());
  for (const auto& [path, name] : names)
    submissions.push_back({namesakes[name] > 1 ? path.filename().string() : name, path});
  return submissions;
}

bool is_one_program(const fs::path& source) {
  try {
    main_of(sources_in(source));
    return true;
  } catch (const InputError&) {
    return false;
  }
}

void copy_work(const fs::path& source, const fs::path& home,
               const std::vector<std::string>& skipped) try {
  if (is_symlink(source)) throw InputError("it is a symbolic link, which is not followed");
  const fs::path root = is_directory(source) ? source : source.parent_path();
  for (const fs::path& file : plain_files_in(source, skipped)) {
    const fs::path copy = home / (root.empty() ? file : file.lexically_relative(root));
    InputRecord::add(file);
    create_directories(copy.parent_path());
    copy_file(file, copy);
    // An upload loses its modes, and a script may have to be run.
    permissions(copy, fs::perms::owner_all);
  }
} catch (const fs::filesystem_error& error) {
  if (error.code() == std::errc::filename_too_long) throw InputError("it has too long a path");
  throw WorkError("cannot copy {}: {}", error.path1().string(), error.code().message());
}

BuildPlan plan_for(const fs::path& home) {
  const InputRecord::Pause these_are_copies;
  const SourceFiles files = sources_in(home);
  const auto has_java = [](const SourceFile& file) { return file.language == Language::java; };
  if (std::ranges::any_of(files, has_java)) {
    // The compiler and the runtime each start in half the time with these.
    BuildPlan plan{{"javac", "-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1", "-J-Xmx512m",
                    "-encoding", "UTF-8", "-proc:none", "-nowarn", "-cp", ".:*", "-d", ".classes"},
                   {"java", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData",
                    "-Xmx768m", "-Djava.io.tmpdir=.", "-cp", ".classes:.:*"},
                   true};
    for (const SourceFile& file : files) {
      if (has_java(file)) plan.build.push_back(as_argument(renamed_for_java(file, home)));
    }
    return plan;
  }

  const SourceFile& main = main_of(files);
  if (main.language == Language::python) return {{}, {"python3", as_argument(main.path)}};
  BuildPlan plan{main.language == Language::c ? Words{"gcc"} : Words{"g++", "-std=gnu++20"},
                 {"./.program"}};
  plan.build.insert(plan.build.end(), {"-O1", "-w", "-fmax-errors=3", "-I.", "-o", ".program"});
  for (const SourceFile& file : files) {
    const bool is_part = file.language != Language::python && !could_be_main(file, files) &&
                         !is_used_by_another(file, files);
    if (&file == &main || is_part) plan.build.push_back(as_argument(file.path));
  }
  plan.build.emplace_back("-lm");
  return plan;
}

std::string main_class_in(const fs::path& home) {
  const InputRecord::Pause these_are_copies;
  return fs::path(main_of(sources_in(home / ".classes", true)).path).replace_extension();
}

}  // namespace mazemark
