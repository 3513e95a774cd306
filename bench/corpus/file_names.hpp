#pragma once

#include "formats.hpp"
#include "index.hpp"
#include "mazemark/manifest.hpp"

namespace mazemark::corpus {

/// The names of a corpus's files. They follow from its manifest, so a replacement knows what is
/// ours even in a corpus that was cut short.
class FileNames {
 public:
  /// Throws InputError if the manifest is not a corpus's.
  explicit FileNames(const Manifest& manifest);

  [[nodiscard]] const Format& format() const { return *format_; }
  [[nodiscard]] const Splits& splits() const { return splits_; }
  [[nodiscard]] std::uint64_t mazes_in(const Split& split) const;

  /// `part` picks one of the format's files.
  [[nodiscard]] Place place_of(std::uint64_t index, std::size_t part = 0) const;
  [[nodiscard]] static std::string in_folder_of(const Split& split, std::string_view file);
  /// The name is relative to the corpus, and ends in '/' for a folder.
  [[nodiscard]] bool owns(std::string file) const;

 private:
  const Format* format_;
  int stored_format_;
  std::uint64_t mazes_;
  std::uint64_t count_;
  Splits splits_;
  std::size_t digits_;
};

}  // namespace mazemark::corpus
