#include "mazemark/input_record.hpp"

#include <atomic>
#include <filesystem>
#include <mutex>
#include <utility>

namespace mazemark {
namespace {

struct OpenRecords {
  std::mutex mutex;
  std::set<InputRecord*> all;
  /// A program that keeps no record takes no lock.
  std::atomic<bool> has_any = false;
};

/// It is never destroyed, as a thread may still be reading when the program ends.
OpenRecords& open_records() {
  static auto* const records = new OpenRecords;
  return *records;
}

thread_local const InputRecord* own_record = nullptr;
thread_local int record_pauses = 0;

/// Gives a path that ends in the file's own name. Most do, and resolving a corpus's would be slow.
std::filesystem::path resolved(const std::string& name) {
  std::filesystem::path path = name == "-" ? "/dev/stdin" : name;
  std::error_code leads_nowhere;
  if (is_regular_file(symlink_status(path, leads_nowhere))) return path;
  return canonical(path, leads_nowhere);
}

}  // namespace

InputRecord::InputRecord() : outer_(std::exchange(own_record, this)) {
  const std::scoped_lock lock(open_records().mutex);
  open_records().all.insert(this);
  open_records().has_any = true;
}

InputRecord::~InputRecord() {
  own_record = outer_;
  const std::scoped_lock lock(open_records().mutex);
  open_records().all.erase(this);
  open_records().has_any = !open_records().all.empty();
}

InputRecord::Pause::Pause() { ++record_pauses; }
InputRecord::Pause::~Pause() { --record_pauses; }

void InputRecord::add(const std::string& path) {
  if (record_pauses > 0 || !open_records().has_any) return;
  const std::filesystem::path real = resolved(path);
  const std::scoped_lock lock(open_records().mutex);
  for (InputRecord* record : open_records().all)
    record->inputs_.emplace(real.filename().string(), real.string());
}

bool InputRecord::has(const std::string& path) {
  if (own_record == nullptr) return false;
  const std::string name = resolved(path).filename().string();
  const std::scoped_lock lock(open_records().mutex);
  const auto& inputs = own_record->inputs_;
  for (auto at = inputs.lower_bound({name, ""}); at != inputs.end() && at->first == name; ++at) {
    // A folder that is mounted twice gives one file two paths.
    if (std::error_code is_gone; std::filesystem::equivalent(path, at->second, is_gone))
      return true;
  }
  return false;
}

}  // namespace mazemark
