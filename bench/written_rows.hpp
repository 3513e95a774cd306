#pragma once

#include <optional>
#include <string>
#include <vector>

#include "mazemark/manifest.hpp"

namespace mazemark {

/// Reads back, maze by maze, a CSV that `run` wrote and that may stop at any byte. It holds no
/// file open, so there can be thousands of these.
class WrittenRows {
 public:
  /// Throws InputError if the header is not ours.
  WrittenRows(std::string path, const Manifest& manifest);

  /// All rows of the next maze, valid until the next call; nothing once they are not all there.
  /// Throws InputError for a row that has been edited.
  std::optional<std::string_view> next_maze();

  /// These describe what has been returned so far. `bytes` is 0 if not even the header is whole.
  [[nodiscard]] std::uint64_t bytes() const { return bytes_; }
  [[nodiscard]] std::uint64_t mazes() const { return mazes_; }
  [[nodiscard]] std::uint64_t rows() const { return mazes_ * solvers_.size(); }
  [[nodiscard]] std::uint64_t failed_rows() const { return failed_rows_; }
  [[nodiscard]] const std::string& last_id() const { return last_id_; }

 private:
  /// The whole line that starts this far past `bytes_`, with its end.
  std::optional<std::string_view> line_at(std::size_t offset);

  std::string path_;
  std::vector<std::string> solvers_;
  std::string buffer_;
  /// Where in the file the buffer starts.
  std::uint64_t buffer_start_ = 0;
  std::uint64_t bytes_ = 0;
  std::uint64_t mazes_ = 0;
  std::uint64_t failed_rows_ = 0;
  std::string last_id_;
};

}  // namespace mazemark
