#pragma once

#include <optional>
#include <string>
#include <vector>

#include "mazemark/columns.hpp"
#include "mazemark/manifest.hpp"
#include "mazemark/tally.hpp"

namespace mazemark {

/// Reads back, maze by maze, a CSV that a run wrote and that may stop at any byte. It checks each
/// row against the manifest. It holds no file open, so there can be thousands of these.
class WrittenRows {
 public:
  /// Throws InputError if the header is not ours. The manifest must outlive this reader.
  WrittenRows(std::string path, const Manifest& manifest);

  /// Moves to the next maze, unless its rows are not all there. Throws InputError for rows that the
  /// plan cannot have given, or that differ from the manifest's checksums.
  bool next_maze();

  // These describe the current maze, until the next call.
  [[nodiscard]] std::string_view rows() const {
    return std::string_view(buffer_).substr(maze_start_ - buffer_start_, bytes_ - maze_start_);
  }
  [[nodiscard]] const Origin& origin() const { return origin_; }
  /// This is the maze's index in the whole plan.
  [[nodiscard]] std::uint64_t index() const { return index_; }
  /// The error for one of the maze's rows, counted from 0.
  [[nodiscard]] InputError edited(std::size_t row, std::string_view cause) const;

  // These describe all the mazes so far.
  /// The count is 0 if not even the header is whole.
  [[nodiscard]] std::uint64_t bytes() const { return bytes_; }
  [[nodiscard]] std::uint64_t mazes() const { return checksums_.mazes(); }
  [[nodiscard]] const Tally& tally() const { return tally_; }
  [[nodiscard]] const RowChecksums& checksums() const { return checksums_; }
  /// Whether a checksum of the manifest ends at this very maze, and so vouches for all so far.
  [[nodiscard]] bool is_vouched_for() const { return vouched_mazes_ == mazes(); }

 private:
  using Fields = std::vector<std::string_view>;

  /// The whole line that starts this far past `bytes_`, with its end.
  std::optional<std::string_view> line_at(std::size_t offset);
  void check_origin(std::string_view id);
  void check_row(std::size_t row, const Fields& fields, const Fields& first);
  void check_sums();

  std::string path_;
  const Manifest* manifest_;
  std::span<const Column> columns_;
  std::string buffer_;
  // These three are offsets into the file.
  std::uint64_t buffer_start_ = 0;
  std::uint64_t maze_start_ = 0;
  std::uint64_t bytes_ = 0;

  Origin origin_;
  std::uint64_t index_ = 0;
  std::uint64_t first_line_ = 0;
  Tally tally_;
  RowChecksums checksums_;
  std::uint64_t vouched_mazes_ = 0;
};

}  // namespace mazemark
