#include "mazemark/shard_folder.hpp"

#include <algorithm>

#include "mazemark/input_record.hpp"
#include "mazemark/merge.hpp"

namespace mazemark {
namespace {

namespace fs = std::filesystem;

constexpr const char* lock_name = "lock";
/// This file has the fingerprint of the OUT that the user allowed to be replaced.
constexpr const char* replacing_name = "replacing";
constexpr std::uint64_t usual_shards = 64;
constexpr std::uint64_t usual_rows_a_shard = 1'000'000;

/// A shard's files are named as in 3-of-16.csv and 3-of-16.meta.json.
bool is_shard_file(const fs::path& file) {
  const std::string name = file.filename();
  const auto parts = split(name, "-.");
  return parts.size() > 3 && to_whole(parts[0]) && parts[1] == "of" && to_whole(parts[2]);
}

}  // namespace

ShardFolder::ShardFolder(Destination destination, Manifest whole,
                         std::optional<std::uint64_t> count)
    : destination_(std::move(destination)),
      whole_(std::move(whole)),
      folder_(destination_.path.value() + ".shards") {
  if (os::is_stream(*destination_.path)) throw InputError("{} is not a file", *destination_.path);
  require_free(destination_);
  lock_.emplace(folder_ / lock_name, os::Output::IfExists::append, *destination_.path);
  try {
    take_up(count);
  } catch (...) {
    leave();
    throw;
  }
}

ShardFolder::~ShardFolder() {
  try {
    leave();
  } catch (const std::exception&) {
    // A folder that stays behind does no harm.
  }
}

void ShardFolder::take_up(std::optional<std::uint64_t> count) {
  using enum Destination::IfExists;
  const std::string& out = *destination_.path;
  if (fs::exists(out)) old_result_.emplace(out, os::Output::IfExists::append);
  if (destination_.if_exists == replace) {
    clear();
    write_whole(folder_ / replacing_name, fingerprint_of(out), true);
  }
  const auto kept = kept_shards();
  if (!kept.empty() && destination_.if_exists == refuse) {
    throw InputError("{} has finished shards", out)
        .advising("give {}, or {} to start anew", {{"resume"}, {"force"}});
  }
  for (const std::string& path : kept) {
    const Plan plan = read_manifest(path).plan;
    if (const auto difference = difference_from(plan))
      throw InputError("cannot resume {}: in its plan, {}", path, *difference);
    count_ = plan.shard.value_or(Shard{}).count;
    if (count && count != count_)
      throw InputError("cannot resume with {} shards: the sweep began with {}", *count, count_);
  }
  const InputRecord::Pause pause;
  const fs::path leave = folder_ / replacing_name;
  const bool may_replace = fs::exists(leave) && read_file(leave) == fingerprint_of(out);
  if (old_result_ && old_result_->size() > 0 && !may_replace) {
    if (const auto difference = first_difference(read_manifest(out).plan, whole_.plan))
      throw InputError("cannot resume {}: in its plan, {}", out, *difference);
    is_merged_already_ = kept.empty();
    if (is_merged_already_) old_result_.reset();
  }
  const std::uint64_t usual = std::max(usual_shards, whole_.rows() / usual_rows_a_shard);
  if (kept.empty()) count_ = count.value_or(std::min({usual, whole_.mazes, Shard::max_count}));
}

std::string ShardFolder::path_of(std::uint64_t index) const {
  return folder_ / fmt::format("{}-of-{}.csv", index, count_);
}

std::vector<std::string> ShardFolder::kept_shards() const {
  std::vector<std::string> paths;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_)) {
    if (is_shard_file(entry) && entry.path().extension() == ".csv") paths.push_back(entry.path());
  }
  return paths;
}

std::optional<std::string> ShardFolder::difference_from(Plan plan) const {
  plan.shard.reset();
  return first_difference(plan, whole_.plan);
}

std::vector<std::uint64_t> ShardFolder::wanted() const {
  std::vector<std::uint64_t> indices;
  for (std::uint64_t index = 0; index < count_ && !is_merged_already_; ++index) {
    if (!fs::exists(path_of(index))) indices.push_back(index);
  }
  return indices;
}

void ShardFolder::keep(Manifest manifest, std::string_view csv) {
  const auto& shard = manifest.plan.shard;
  if (const auto difference = difference_from(manifest.plan))
    throw InputError("a worker's copy of the sweep differs: {}", *difference);
  if (!shard || shard->count != count_ || !manifest.complete)
    throw InputError("a worker sent something other than a whole shard of {}", count_);
  const std::string path = path_of(shard->index);
  manifest.describes = fs::path(path).filename();
  // The CSV comes last, so that it is there only once the shard is whole.
  write_manifest(path, manifest);
  write_whole(path, csv, true);
}

Tally ShardFolder::merge() {
  using enum Destination::IfExists;
  Destination destination = destination_;
  if (destination.if_exists == resume) destination.if_exists = old_result_ ? replace : refuse;
  old_result_.reset();
  if (destination.if_exists == refuse && fs::exists(*destination.path)) {
    throw InputError("{} has appeared since the sweep began, and is kept", *destination.path)
        .advising("move it, and {} merges the finished shards", {{"resume"}});
  }
  try {
    const Tally tally = mazemark::merge(kept_shards(), destination);
    clear();
    return tally;
  } catch (const InputError& error) {
    throw error.advising("remove any shard at fault, and {} runs it again", {{"resume"}});
  }
}

void ShardFolder::clear() const {
  for (const std::string& path : kept_shards()) fs::remove(path);
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_)) {
    if (is_shard_file(entry) || entry.path().filename() == replacing_name) fs::remove(entry);
  }
}

void ShardFolder::leave() const {
  // Leave to replace stays for a resume, even if no shard was finished.
  if (!kept_shards().empty() || fs::exists(folder_ / replacing_name)) return;
  fs::remove(folder_ / lock_name);
  std::error_code holds_other_files;
  fs::remove(folder_, holds_other_files);
}

}  // namespace mazemark
