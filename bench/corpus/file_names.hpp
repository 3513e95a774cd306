#pragma once

#include <filesystem>

#include "formats.hpp"
#include "index.hpp"
#include "splits.hpp"

namespace mazemark::corpus {

/// The names of a corpus's files. They follow from its plan, so `--force` knows what is ours
/// even in a corpus that was cut short.
class FileNames {
 public:
  FileNames(const Plan& plan, std::uint64_t mazes);

  [[nodiscard]] const Format& format() const { return *format_; }
  [[nodiscard]] const std::vector<Split>& splits() const { return splits_; }
  /// `part` picks one of the format's files.
  [[nodiscard]] Place place_of(std::uint64_t index, std::size_t part = 0) const;
  [[nodiscard]] bool owns(std::string file) const;

 private:
  const Format* format_;
  std::uint64_t mazes_;
  std::uint64_t count_;
  std::vector<Split> splits_;
  std::size_t digits_;
};

/// Removes the old corpus, if `force` allows. Throws InputError, having touched nothing, if
/// anything else is in the way.
void make_room(const std::filesystem::path& folder, const FileNames& names, bool force);

}  // namespace mazemark::corpus
