// What a process and its descendants use, as /proc tells it.
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <map>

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

}  // namespace

Usage Process::usage() const {
  namespace fs = std::filesystem;
  constexpr std::size_t parent = 4;
  constexpr std::array own_and_childrens_ticks{14, 15, 16, 17};
  constexpr std::size_t resident_pages = 24;
  std::error_code gone;
  std::multimap<std::uint64_t, std::uint64_t> children;
  for (const auto& entry : fs::directory_iterator("/proc", gone)) {
    if (const auto id = to_whole(entry.path().filename().string()))
      children.emplace(Stat(entry).number(parent), *id);
  }
  Usage usage;
  for (std::vector<std::uint64_t> family{static_cast<std::uint64_t>(id_)}; !family.empty();) {
    const fs::path folder = fs::path("/proc") / std::to_string(family.back());
    const auto [first, end] = children.equal_range(family.back());
    family.pop_back();
    for (auto child = first; child != end; ++child) family.push_back(child->second);
    children.erase(first, end);

    const Stat stat(folder);
    for (const int field : own_and_childrens_ticks)
      usage.cpu_time += Seconds(stat.number(field)) / ::sysconf(_SC_CLK_TCK);
    usage.resident_bytes += stat.number(resident_pages) * ::getpagesize();
    for (fs::directory_iterator thread(folder / "task", gone);
         !gone && thread != fs::directory_iterator(); thread.increment(gone))
      usage.is_busy = usage.is_busy || Stat(*thread).is_busy();
  }
  return usage;
}

}  // namespace mazemark::os
