// What a process and its descendants use, as /proc tells it.
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <map>
#include <utility>

#include "mazemark/system/process.hpp"
#include "mazemark/text.hpp"

namespace mazemark::os {
namespace {

/// These are the fields of a stat file from the third on, or none if its process has gone.
class Stat {
 public:
  explicit Stat(const std::filesystem::path& folder) {
    std::string line;
    std::getline(std::ifstream(folder / "stat"), line, '\0');
    // The name before them is in brackets, and may hold anything.
    for (const std::string_view field : words(std::string_view(line).substr(line.rfind(')') + 1)))
      fields_.emplace_back(field);
  }

  /// Fields are numbered as in the manual page proc(5).
  [[nodiscard]] std::uint64_t number(std::size_t field) const {
    return field - 3 < fields_.size() ? to_whole(fields_[field - 3]).value_or(0) : 0;
  }
  [[nodiscard]] bool is_busy() const {
    return !fields_.empty() && (fields_[0] == "R" || fields_[0] == "D");
  }

 private:
  std::vector<std::string> fields_;
};

/// Each page is divided among the processes that share it. The kernel has to walk them all.
std::uint64_t share_of_memory(const std::filesystem::path& folder, std::uint64_t resident_bytes) {
  std::ifstream file(folder / "smaps_rollup");
  // A program can hide this file, and one that is ending has no pages left to list.
  if (!file && errno == EACCES) return resident_bytes;
  std::uint64_t kilobytes = 0;
  for (std::string word; file >> word && word != "Pss:";) continue;
  file >> kilobytes;
  return kilobytes << 10U;
}

}  // namespace

Usage Process::usage(std::uint64_t most_bytes) const {
  namespace fs = std::filesystem;
  constexpr std::size_t parent = 4;
  constexpr std::size_t group = 5;
  constexpr std::size_t threads = 20;
  constexpr std::array own_and_childrens_ticks{14, 15, 16, 17};
  constexpr std::size_t resident_pages = 24;
  std::error_code gone;
  std::multimap<std::uint64_t, std::uint64_t> children;
  for (const auto& entry : fs::directory_iterator("/proc", gone)) {
    const auto id = to_whole(entry.path().filename().string());
    if (!id) continue;
    // An orphan in the group counts as a child of its leader.
    const Stat stat(entry);
    const bool is_in_group = std::cmp_equal(stat.number(group), id_) && stat.number(group) != id;
    children.emplace(stat.number(is_in_group ? group : parent), *id);
  }
  Usage usage;
  std::vector<std::pair<fs::path, std::uint64_t>> residents;
  for (std::vector<std::uint64_t> family{static_cast<std::uint64_t>(id_)}; !family.empty();) {
    const fs::path folder = fs::path("/proc") / std::to_string(family.back());
    const auto [first, end] = children.equal_range(family.back());
    family.pop_back();
    for (auto child = first; child != end; ++child) family.push_back(child->second);
    children.erase(first, end);

    const Stat stat(folder);
    for (const int field : own_and_childrens_ticks)
      usage.cpu_time += Seconds(stat.number(field)) / ::sysconf(_SC_CLK_TCK);
    usage.tasks += stat.number(threads);
    usage.resident_bytes +=
        residents.emplace_back(folder, stat.number(resident_pages) * ::getpagesize()).second;
    for (fs::directory_iterator thread(folder / "task", gone);
         !gone && thread != fs::directory_iterator(); thread.increment(gone))
      usage.is_busy = usage.is_busy || Stat(*thread).is_busy();
  }
  if (usage.resident_bytes <= most_bytes) return usage;
  usage.resident_bytes = 0;
  for (const auto& [folder, bytes] : residents)
    usage.resident_bytes += share_of_memory(folder, bytes);
  return usage;
}

}  // namespace mazemark::os
