// A student's files, and the way that they become a program.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace mazemark {

using Words = std::vector<std::string>;

inline constexpr std::string_view no_known_source =
    "it has no source in Python, C, C++ or Java, outside any archive";

/// Gives the plain files of a folder. A link could lead to a classmate's work, so it is left out.
std::vector<std::filesystem::path> plain_files_in(const std::filesystem::path& source,
                                                  const Words& skipped = {});

/// Copies a file into the folder, or else a folder's contents. Throws InputError if the work is a
/// link or is too large, and WorkError if it cannot be read.
void copy_work(const std::filesystem::path& source, const std::filesystem::path& home,
               const std::vector<std::string>& skipped);

struct BuildPlan {
  /// The first word of each is a name on the PATH, or a file that the build makes.
  Words build;
  Words run;
  /// The run then lacks its last word, which `main_class_in` gives after the build.
  bool is_java = false;
  /// This is set where it was chosen among several.
  std::string main_file{};
};

/// Goes by the extensions of the files in a copy of the work, beside which those of the library
/// will be. Throws InputError unless they are one program.
BuildPlan plan_for(const std::filesystem::path& home, const Words& library);

/// Throws InputError unless one of the compiled classes is to be run.
std::string main_class_in(const std::filesystem::path& home);

}  // namespace mazemark
