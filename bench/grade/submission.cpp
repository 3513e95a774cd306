#include "submission.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "mazemark/grade.hpp"
#include "mazemark/input_record.hpp"

namespace mazemark {
namespace {

namespace fs = std::filesystem;

/// Editors, archivers and tools leave these beside the work.
bool is_litter(const fs::path& path) {
  const std::set<std::string> names{"__MACOSX", "__pycache__", "CMakeFiles",
                                    "venv",     "Thumbs.db",   "desktop.ini"};
  return path.filename().native().starts_with('.') || names.contains(path.filename());
}

bool is_among(const fs::path& path, const std::vector<std::string>& others) {
  std::error_code missing;
  return std::ranges::any_of(others,
                             [&](const auto& other) { return equivalent(path, other, missing); });
}

}  // namespace

std::vector<fs::path> plain_files_in(const fs::path& source,
                                     const std::vector<std::string>& skipped) {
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

}  // namespace mazemark
