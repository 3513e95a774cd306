#include "mazemark/inputs.hpp"

#include <algorithm>

#include "corpus/reader.hpp"
#include "loose_file.hpp"
#include "mazemark/errors.hpp"
#include "mazemark/file_id.hpp"
#include "mazemark/manifest.hpp"
#include "mazemark/text.hpp"

namespace mazemark {
namespace {

namespace fs = std::filesystem;

/// Files past this much are read once to be checked and again to be run.
constexpr std::uint64_t most_bytes_kept = 1U << 26U;

/// Notes about the mazes, and results from an earlier run.
bool is_paperwork(const fs::path& file) {
  const std::string name = lower_case(file.filename().string());
  return name.starts_with("readme") || name.starts_with("licen") || name.ends_with(".meta.json") ||
         (name.ends_with(".csv") && fs::exists(manifest_path(file)));
}

class Collector {
 public:
  explicit Collector(const InputOptions& options) : options_(options) {}

  void add(const fs::path& name, bool was_named) {
    const fs::path path = located(name);
    if (fs::is_regular_file(path) || fs::is_directory(path)) {
      if (!seen_.insert(fs::canonical(path)).second) return;
    } else if (!was_named) {
      throw InputError("{} is neither a file nor a folder", name.string());
    }
    if (!fs::is_directory(path)) return add_file(name, was_named);
    const auto found = corpus::find_corpus(path);
    if (!found) return add_folder(name);
    if (options_.read.start || options_.read.goal) {
      throw InputError("the corpus {} has its own endpoints; to choose others, name its files",
                       name.string());
    }
    groups_.push_back({corpus::open_corpus(mazes_, *found, options_.moves), {}});
  }

  Mazes finish() && {
    for (const auto& [group, stray_file] : groups_) {
      if (!maps_in_use_.contains(stray_file)) mazes_.add(group);
    }
    return std::move(mazes_);
  }

 private:
  struct Group {
    std::shared_ptr<MazeGroup> mazes;
    /// Set for a file that was only found in a folder. A scenario's map is not a maze of its own.
    fs::path stray_file;
  };

  [[nodiscard]] fs::path located(const fs::path& name) const {
    return name.is_absolute() ? options_.root / name.relative_path() : name;
  }

  void add_folder(const fs::path& folder) {
    std::set<fs::path> names;
    for (const fs::directory_entry& entry : fs::directory_iterator(located(folder))) {
      const fs::path name = folder / entry.path().filename();
      if (name.filename().string().starts_with('.') || is_paperwork(entry)) continue;
      names.insert(name);
    }
    for (const fs::path& name : names) add(name, false);
  }

  void add_file(const fs::path& name, bool was_named) {
    const fs::path path = located(name);
    const auto file = std::make_shared<LooseFile>(name, path, options_);
    groups_.push_back({file, was_named ? fs::path() : fs::canonical(path)});
    mazes_.files.push_back(path);
    for (const std::string& map : file->contents().maps) {
      mazes_.files.push_back(map);
      maps_in_use_.insert(fs::canonical(map));
    }
    for (const std::string& reason : file->contents().unusable_rows) {
      mazes_.caveats.push_back(fmt::format("{}: {}; the row is left out", name.string(), reason));
    }
    bytes_kept_ += file->bytes();
    if (bytes_kept_ > most_bytes_kept && fs::is_regular_file(path)) file->close();
  }

  const InputOptions& options_;
  Mazes mazes_;
  std::vector<Group> groups_;
  std::set<fs::path> seen_;
  std::set<fs::path> maps_in_use_;
  std::uint64_t bytes_kept_ = 0;
};

}  // namespace

Mazes mazes_in(const std::vector<std::string>& paths, const InputOptions& options) {
  Collector collector(options);
  for (const std::string& path : paths) collector.add(path, true);
  Mazes mazes = std::move(collector).finish();
  if (mazes.size() == 0) throw InputError("there is no maze in {}", join(paths, ", "));
  std::vector<std::string> names(paths.size());
  std::ranges::transform(paths, names.begin(), percent_encoded);
  mazes.plan["input"] = join(names, " ");
  mazes.plan["input-checksum"] = fmt::format("{:016x}", mazes.checksum);
  const auto& [start, goal, wall] = options.read;
  if (start) mazes.plan["start"] = to_string(*start);
  if (goal) mazes.plan["goal"] = to_string(*goal);
  if (wall) mazes.plan["wall"] = std::to_string(*wall);
  if (options.moves) mazes.plan["moves"] = std::to_string(direction_count(*options.moves));
  return mazes;
}

}  // namespace mazemark
