#include "results_file.hpp"

#include <filesystem>

#include "mazemark/rows.hpp"
#include "written_rows.hpp"

namespace mazemark {

namespace fs = std::filesystem;

ResultsFile::ResultsFile(const Destination& destination, Manifest manifest,
                         const std::vector<std::string>& inputs)
    : path_(destination.path.value_or("")), manifest_(std::move(manifest)) {
  manifest_.describes = fs::path(path_).filename();
  manifest_.complete = false;
  if (!destination.path) {
    output_.emplace();
    return;
  }
  require_not_an_input(path_, inputs);
  if (destination.if_exists != Output::IfExists::replace) require_manifest_is_free(path_);
  output_.emplace(path_, destination.if_exists);
}

void ResultsFile::save_manifest() const {
  if (output_->is_file()) write_manifest(path_, manifest_);
}

void ResultsFile::start() {
  save_manifest();
  write(results_header());
}

RunTally ResultsFile::take_up(Mazes& mazes, Selection& selection) {
  if (!output_->is_file()) throw InputError("--resume needs --out with the name of a file");
  if (fs::is_empty(path_)) {
    start();
    return {};
  }
  if (!fs::exists(manifest_path(path_))) {
    throw InputError("cannot resume {} without {}, which holds its plan", path_,
                     manifest_path(path_));
  }
  const Manifest earlier = read_manifest(path_);
  if (const auto difference = first_difference(earlier.plan, manifest_.plan)) {
    throw InputError("cannot resume {}: in its plan, {}", path_, *difference);
  }

  WrittenRows kept(path_, earlier);
  while (kept.next_maze()) continue;
  selection.first += kept.mazes() * selection.stride;
  if (kept.mazes() > 0 &&
      (kept.rows() > manifest_.rows ||
       mazes.at(selection.first - selection.stride).load().id != kept.last_id())) {
    throw InputError("cannot resume {}: rows have been added, removed or sorted", path_);
  }

  if (kept.rows() == manifest_.rows) {
    manifest_ = earlier;
  } else if (kept.mazes() > 0) {
    manifest_.parts = earlier.parts;
    if (maker_of(earlier) != maker_of(manifest_)) {
      manifest_.parts.push_back(maker_of(earlier));
      manifest_.parts.back()["up to row"] = std::to_string(kept.rows());
    }
  }
  save_manifest();
  output_->truncate(kept.bytes());
  if (kept.bytes() == 0) write(results_header());
  return {.rows = kept.rows(), .failed_rows = kept.failed_rows()};
}

void ResultsFile::finish() {
  output_->sync();
  manifest_.complete = true;
  save_manifest();
}

}  // namespace mazemark
