#include "mazemark/results_file.hpp"

#include <xxhash.h>

#include <fstream>

#include "upgrade.hpp"
#include "written_rows.hpp"

namespace mazemark {
namespace {

namespace fs = std::filesystem;

/// A kill loses the checksums of the rows since the last save, and `resume` solves those again.
constexpr std::chrono::seconds between_saves{2};

/// Both a.csv and a.tsv would have a.meta.json.
void require_own_manifest(const std::string& csv, bool may_replace_stranger) {
  const std::string path = manifest_path(csv);
  if (!fs::exists(path)) return;
  std::string owner;
  try {
    owner = fs::path(path).replace_filename(read_manifest(csv).describes);
  } catch (const InputError&) {
    if (may_replace_stranger) return;
    throw;
  }
  const bool is_ours =
      fs::path(owner).filename() == fs::path(csv).filename() || owner + partial_suffix == csv;
  if (!is_ours && manifest_path(owner) == path && fs::exists(owner))
    throw InputError("{} belongs to {}; choose another name", path,
                     fs::path(owner).filename().string());
}

/// Nothing vouches for the rows past that, so they are dropped and made anew.
WrittenRows up_to_last_checksum(const std::string& path, const Manifest& manifest) {
  WrittenRows written(path, manifest);
  WrittenRows vouched = written;
  while (written.next_maze()) {
    if (written.is_vouched_for()) vouched = written;
  }
  return vouched;
}

class RowBatch : public Sink::Batch {
 public:
  RowBatch(ResultsFile& file, const Manifest& manifest)
      : file_(file),
        columns_(columns_of(manifest.format)),
        solvers_(manifest.plan.lineup->solvers) {}

  void add(const Outcome& outcome) override {
    const std::size_t start = block_.text.size();
    append_rows(block_.text, columns_, outcome, solvers_);
    block_.hashes.push_back(hash_of_rows(std::string_view(block_.text).substr(start), columns_));
    for (const Result& result : outcome.results.by_solver)
      block_.tally += {1, is_failure(result.verdict.status) ? 1U : 0U};
    if (const auto is_right = outcome.agrees_with_published())
      block_.tally += {0, 0, 1, *is_right ? 1U : 0U};
  }

  void commit() override { file_.append(block_); }

 private:
  ResultsFile& file_;
  std::span<const Column> columns_;
  std::span<const std::string> solvers_;
  RowBlock block_;
};

}  // namespace

std::string fingerprint_of(const std::string& path) {
  if (!fs::exists(path)) return "";
  const auto size = static_cast<std::streamoff>(fs::file_size(path));
  const std::streamoff sample = std::min<std::streamoff>(size, 1U << 16U);
  std::string ends(2 * sample, '\0');
  std::ifstream(path, std::ios::binary)
      .read(ends.data(), sample)
      .seekg(size - sample)
      .read(ends.data() + sample, sample);
  return fmt::format("{}:{:016x}", size, XXH3_64bits(ends.data(), ends.size()));
}

void require_free(const Destination& destination) {
  if (!destination.path || os::is_stream(*destination.path)) return;
  using enum Destination::IfExists;
  const std::string& path = *destination.path;
  const std::string draft = draft_of(path);
  if (path.ends_with(".meta.json"))
    throw InputError("{} is a manifest's name; choose another", path);
  require_free(path, destination.if_exists != refuse);
  for (const std::string& other : {manifest_path(path), draft, manifest_path(draft)})
    require_free(other, true);
  require_own_manifest(path, destination.if_exists == replace);
  require_own_manifest(draft, false);
  if (fs::exists(draft) && !fs::is_empty(draft) && !fs::exists(manifest_path(draft)))
    throw InputError("{} is in the way and is not mazemark's; move it", draft);
}

ResultsFile::ResultsFile(const Destination& destination, Manifest manifest)
    : path_(destination.path.value_or("")), path_in_use_(path_), manifest_(std::move(manifest)) {
  require_free(destination);
  manifest_.describes = fs::path(path_).filename();
  if (!has_manifest()) {
    output_ = path_.empty() ? std::make_unique<os::Output>()
                            : std::make_unique<os::Output>(path_, os::Output::IfExists::append);
  } else if (fs::exists(path_)) {
    output_ = std::make_unique<os::Output>(path_, os::Output::IfExists::append);
    const std::string found = find_manifest(path_);
    if (found != manifest_path(path_)) publish(found, manifest_path(path_), true);
  }
}

ResultsFile::~ResultsFile() {
  try {
    if (is_draft()) discard_if_empty();
    if (!is_saved_) save_manifest();
  } catch (const std::exception&) {
    // The failure that ended the run is the one to report, and a resume can do without these sums.
  }
}

void ResultsFile::use_draft() {
  old_result_ = std::exchange(
      output_, std::make_unique<os::Output>(draft_of(path_), os::Output::IfExists::append));
  path_in_use_ = draft_of(path_);
  manifest_.replaces = fingerprint_of(path_);
}

void ResultsFile::start(bool as_draft) {
  if (has_manifest() && (output_ || as_draft)) {
    use_draft();
    output_->truncate(0);
  } else if (!output_) {
    output_ = std::make_unique<os::Output>(path_, os::Output::IfExists::refuse);
  }
  is_new_ = has_manifest();
  begin_rows();
}

void ResultsFile::begin_rows() {
  save_manifest();
  if (output_->size() == 0) output_->write(header_of(columns_of(manifest_.format)));
}

void ResultsFile::resume(const Source& source, const Lineup& lineup) {
  if (!has_manifest()) throw InputError("only a file can be resumed");
  const std::string draft = draft_of(path_);
  std::optional<std::string> draft_difference;
  if (fs::exists(draft) && fs::exists(manifest_path(draft))) {
    const Manifest drafted = read_manifest(draft);
    draft_difference = first_difference(drafted.plan, manifest_.plan);
    if (!draft_difference) {
      if (output_ && !drafted.complete && drafted.replaces != fingerprint_of(path_)) {
        throw InputError("{} is not the result that {} was to replace; move one of them away",
                         path_, draft);
      }
      use_draft();
    }
  }
  if (!output_) return start();
  if (output_->size() == 0) return begin_rows();
  if (!fs::exists(manifest_path(path_in_use_))) {
    throw InputError("cannot resume {} without {}, which holds its plan", path_in_use_,
                     manifest_path(path_in_use_));
  }
  Manifest earlier = read_manifest(path_in_use_);
  if (const auto difference = first_difference(earlier.plan, manifest_.plan)) {
    throw InputError("cannot resume {}: in its plan, {}", draft_difference ? draft : path_in_use_,
                     draft_difference.value_or(*difference));
  }

  if (needs_upgrade(earlier)) upgrade(earlier, path_in_use_, source, lineup);
  const WrittenRows kept = up_to_last_checksum(path_in_use_, earlier);
  if (kept.mazes() == earlier.own_mazes()) {
    manifest_ = earlier;
    manifest_.describes = fs::path(path_).filename();
  } else if (kept.mazes() > 0) {
    manifest_.parts = earlier.parts;
    if (earlier.maker() != manifest_.maker()) {
      manifest_.parts.push_back(earlier.maker());
      manifest_.parts.back()["up to row"] = std::to_string(kept.tally().rows);
    }
  }
  // A file goes on in the format that it began in, so that its finished rows stay as they are.
  manifest_.format = earlier.format;
  if (!earlier.plan.lineup->programs.empty())
    manifest_.plan.lineup->programs = earlier.plan.lineup->programs;
  manifest_.checksums = kept.checksums();
  tally_ = kept.tally();
  output_->truncate(kept.bytes());
  begin_rows();
}

Selection ResultsFile::remaining() const {
  const auto [first, stride] = manifest_.plan.selection();
  return {first + manifest_.checksums.mazes() * stride, stride};
}

std::unique_ptr<Sink::Batch> ResultsFile::start_batch() {
  return std::make_unique<RowBatch>(*this, manifest_);
}

void ResultsFile::append(const RowBlock& block) {
  output_->write(block.text);
  for (const std::uint64_t hash : block.hashes) manifest_.checksums.add(hash);
  tally_ += block.tally;
  is_saved_ = false;
  if (std::chrono::steady_clock::now() - saved_at_ >= between_saves) save_manifest();
}

void ResultsFile::save_manifest() {
  is_saved_ = true;
  if (has_manifest()) write_manifest(path_in_use_, manifest_);
  saved_at_ = std::chrono::steady_clock::now();
}

void ResultsFile::finish() {
  output_->sync();
  manifest_.complete = true;
  save_manifest();
  is_new_ = false;
  if (is_draft()) take_name();
}

void ResultsFile::take_name() {
  publish(path_in_use_, path_, old_result_ != nullptr);
  publish(manifest_path(path_in_use_), manifest_path(path_), true);
  path_in_use_ = path_;
}

void ResultsFile::discard_if_empty() {
  if (!std::exchange(is_new_, false) || tally_.rows > 0) return;
  fs::remove(path_in_use_);
  fs::remove(manifest_path(path_in_use_));
}

}  // namespace mazemark
