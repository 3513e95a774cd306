#include "access.hpp"

#include <algorithm>

#include "mazemark/external.hpp"
#include "mazemark/system/file.hpp"
#include "mazemark/system/process.hpp"
#include "mazemark/text.hpp"

namespace mazemark {
namespace {

namespace fs = std::filesystem;

template <class List, class More>
void append(List& list, const More& more) {
  list.insert(list.end(), more.begin(), more.end());
}

/// A prefix such as a home folder holds much else, so only these parts of it are shown.
void add_prefix(Access& access, const fs::path& prefix) {
  for (const char* part :
       {"bin", "sbin", "lib", "lib64", "libexec", "include", "conf", "pyvenv.cfg"})
    access.readable.push_back(prefix / part);
  for (const char* copy : {"*/*mazemark*", "lib*/*/*mazemark*", "share/*/*mazemark*",
                           "lib*/python*/*-packages/*mazemark*"})
    append(access.hidden, os::matches(prefix, copy));
}

/// The name on the PATH may be a version manager's script, which would not start in the sandbox.
std::string real_python(const std::string& program, Access& access) {
  const Finish finish = run_once({{program, "-c",
                                   "import site, sys; print(sys.executable, sys.base_prefix, "
                                   "site.ENABLE_USER_SITE and site.USER_SITE or '', sep='\\n')"},
                                  "/"},
                                 "", os::Seconds(60), {});
  const auto lines = split(finish.output, "\n");
  if (finish.failure || lines.size() != 4)
    throw InputError("{} does not run: {}", program, excerpt(trim(finish.errors), 300));
  add_prefix(access, lines[1]);
  if (!lines[2].empty()) {
    access.readable.emplace_back(access.python_folders.emplace_back(lines[2]));
    append(access.hidden, os::matches(lines[2], "*mazemark*"));
  }
  return std::string(lines[0]);
}

}  // namespace

void Access::add(const Access& other) {
  append(readable, other.readable);
  append(hidden, other.hidden);
  append(program_folders, other.program_folders);
  append(python_folders, other.python_folders);
}

std::map<std::string, std::string> Access::environment(const fs::path& home) const {
  std::vector<std::string> programs = program_folders;
  // The system's folders must not come before another tool's own.
  std::erase_if(programs,
                [](const std::string& each) { return each == "/usr/bin" || each == "/bin"; });
  programs.emplace_back("/usr/local/bin:/usr/bin:/bin");
  std::vector<std::string> modules = python_folders;
  modules.push_back(home);
  return {{"PATH", join(programs, ":")}, {"PYTHONPATH", join(modules, ":")}, {"LANG", "C.UTF-8"}};
}

bool Toolchains::is_installed(const fs::path& program) {
  const fs::path folder = absolute(program).parent_path();
  std::error_code no_such_folder;
  return folder.filename() == "bin" && program.is_absolute() &&
         is_directory(folder.parent_path() / "lib", no_such_folder);
}

Access Toolchains::system_access() {
  Access access{.readable = {"/bin", "/lib", "/lib64", "/usr/share", "/usr/local/share"}};
  add_prefix(access, "/usr");
  add_prefix(access, "/usr/local");
  for (const char* settings :
       {"ld.so.*", "localtime", "java*", "python*", "perl", "ssl/openssl.cnf"})
    append(access.readable, os::matches("/etc", settings));
  append(access.hidden, os::own_paths());
  return access;
}

std::string Toolchains::use(const std::string& name, Access& access) {
  if (!known_.contains(name)) {
    Access needs;
    std::string program = absolute(fs::path(os::find_program(name)));
    if (const auto stem = trim(name, "0123456789."); stem == "python" || stem == "pypy")
      program = real_python(program, needs);
    needs.program_folders.push_back(fs::path(program).parent_path());
    // A virtual environment, and the system's alternatives, lead on to the real thing.
    for (const fs::path& path : {fs::path(program), fs::canonical(program)}) {
      const fs::path prefix = path.parent_path().parent_path();
      if (is_installed(path) && prefix != "/usr" && prefix != "/") add_prefix(needs, prefix);
    }
    known_[name] = {program, needs};
  }
  access.add(known_[name].second);
  return known_[name].first;
}

}  // namespace mazemark
