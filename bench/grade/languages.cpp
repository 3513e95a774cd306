// How source in Python, C, C++ or Java becomes a program.
#include <algorithm>
#include <boost/locale/encoding_utf.hpp>
#include <map>
#include <set>

#include "mazemark/formats.hpp"
#include "mazemark/grade.hpp"
#include "mazemark/input_record.hpp"
#include "mazemark/text.hpp"
#include "submission.hpp"

namespace mazemark {
namespace {

namespace fs = std::filesystem;

enum class Language : std::uint8_t { python, c, cpp, java, header, bytecode };

struct SourceFile {
  /// This is its path within the work.
  fs::path path;
  Language language;
  std::string text;
};
using SourceFiles = std::vector<SourceFile>;

std::optional<Language> language_of(const fs::path& path) {
  using enum Language;
  static const std::map<std::string, Language> languages{
      {".py", python}, {".c", c},      {".cpp", cpp},    {".cc", cpp},        {".cxx", cpp},
      {".java", java}, {".h", header}, {".hpp", header}, {".class", bytecode}};
  const auto known = languages.find(lower_case(path.extension().string()));
  return known == languages.end() ? std::nullopt : std::optional(known->second);
}

bool is_test(const SourceFile& file) {
  const std::string name = lower_case(file.path.stem().string());
  return name.starts_with("test") || name.ends_with("_test") || name.ends_with("_tests") ||
         file.text.find("org.junit") != std::string::npos ||
         std::ranges::any_of(file.path,
                             [](auto part) { return part == "test" || part == "tests"; });
}

SourceFiles sources_in(const fs::path& work, bool wants_bytecode = false) {
  constexpr std::size_t most_sources = 200;
  SourceFiles files;
  for (const fs::path& path : plain_files_in(work)) {
    const auto language = language_of(path);
    if (language && (language == Language::bytecode) == wants_bytecode)
      files.push_back({path.lexically_relative(work), *language, read_file(path)});
    if (files.size() > most_sources) throw InputError("it has over {} source files", most_sources);
  }
  return files;
}

/// Whether some line has these tokens in this order, before any // comment.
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
    return &other != &file && !is_test(other) &&
           (file.language == Language::python
                ? has_tokens(other.text, "import", name) || has_tokens(other.text, "from", name)
                : has_tokens(other.text, "#include", file.path.filename().string()));
  });
}

bool could_be_main(const SourceFile& file, const SourceFiles& all) {
  if (file.language == Language::bytecode)
    return file.text.find({"\0\4main", 6}) != std::string::npos;
  if (file.language == Language::header) return false;
  if (file.language != Language::python)
    return has_tokens(file.text, "int", "main") || has_tokens(file.text, "void", "main");
  return !file.path.stem().string().starts_with("__") && !is_used_by_another(file, all);
}

const SourceFile& main_of(const SourceFiles& files, const Words& library = {}) {
  if (files.empty()) throw InputError("{}", no_known_source);
  std::vector<const SourceFile*> mains;
  for (const SourceFile& file : files) {
    if (files.size() == 1 || could_be_main(file, files)) mains.push_back(&file);
  }
  const auto prefer = [&](auto is_better) {
    if (std::ranges::any_of(mains, is_better)) std::erase_if(mains, std::not_fn(is_better));
  };
  prefer([&](const SourceFile* file) {
    return !is_test(*file) && std::ranges::count(library, file->path.filename().string()) == 0;
  });
  prefer([](const SourceFile* file) { return lower_case(file->path.stem().string()) == "main"; });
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

BuildPlan java_plan(const SourceFiles& files, const fs::path& home) {
  // An editor on Windows may have saved a comment in another encoding, which javac refuses.
  const bool is_utf8 = std::ranges::all_of(files, [](const SourceFile& file) {
    return boost::locale::conv::utf_to_utf<char>(file.text) == file.text;
  });
  // The compiler and the runtime each start sooner with these settings.
  BuildPlan plan{
      {"javac", "-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1", "-J-Xmx512m", "-encoding",
       is_utf8 ? "UTF-8" : "ISO-8859-1", "-proc:none", "-nowarn", "-cp", ".:*", "-d", ".classes"},
      {"java", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-Xmx768m",
       "-Djava.io.tmpdir=.", "-cp", ".classes:.:*"},
      true};
  for (const SourceFile& file : files) {
    if (file.language == Language::java && (!is_test(file) || could_be_main(file, files)))
      plan.build.push_back(as_argument(renamed_for_java(file, home)));
  }
  return plan;
}

BuildPlan c_plan(const SourceFiles& files, const SourceFile& main, const Words& library) {
  const auto is_compiled = [](auto language) {
    return language == Language::c || language == Language::cpp;
  };
  std::set<std::string> inputs{as_argument(main.path)};
  std::set<std::string> own_names;
  for (const SourceFile& file : files) {
    own_names.insert(file.path.filename());
    if (file.language == Language::header)
      inputs.insert("-I" + as_argument(file.path.parent_path()));
    if (is_compiled(file.language) && !is_test(file) && !could_be_main(file, files) &&
        !is_used_by_another(file, files))
      inputs.insert(as_argument(file.path));
  }
  // A source of the course's library is linked to the programs that include its header.
  for (const std::string& name : library) {
    const auto is_included = [&](const char* extension) {
      return is_used_by_another({fs::path(name).replace_extension(extension), Language::header, ""},
                                files);
    };
    if (is_compiled(language_of(name)) && !own_names.contains(name) &&
        (is_included(".h") || is_included(".hpp")))
      inputs.insert(as_argument(name));
  }
  BuildPlan plan{main.language == Language::c ? Words{"gcc"} : Words{"g++", "-std=gnu++20"},
                 {"./.program"}};
  plan.build.insert(plan.build.end(), {"-O1", "-w", "-fmax-errors=3", "-I.", "-o", ".program"});
  plan.build.insert(plan.build.end(), inputs.begin(), inputs.end());
  plan.build.emplace_back("-lm");
  return plan;
}

}  // namespace

bool is_one_program(const fs::path& source) {
  try {
    main_of(sources_in(source));
    return true;
  } catch (const InputError&) {
    return false;
  }
}

BuildPlan plan_for(const fs::path& home, const Words& library) {
  const InputRecord::Pause these_are_copies;
  const SourceFiles files = sources_in(home);
  if (std::ranges::count(files, Language::java, &SourceFile::language) > 0)
    return java_plan(files, home);
  const SourceFile& main = main_of(files, library);
  BuildPlan plan = main.language == Language::python
                       ? BuildPlan{{}, {"python3", as_argument(main.path)}}
                       : c_plan(files, main, library);
  if (files.size() > 1) plan.main_file = main.path;
  return plan;
}

std::string main_class_in(const fs::path& home) {
  const InputRecord::Pause these_are_copies;
  return fs::path(main_of(sources_in(home / ".classes", true)).path).replace_extension();
}

}  // namespace mazemark
