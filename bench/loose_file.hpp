#pragma once

#include "mazemark/inputs.hpp"

namespace mazemark {

/// The mazes of a file that belongs to no corpus.
class LooseFile : public MazeGroup {
 public:
  /// Reads the file. `name` goes into ids, and `path` is where it is found.
  LooseFile(std::string name, std::string path, const InputOptions& options);

  /// Only until `close`.
  [[nodiscard]] const MazeFile& contents() const { return *contents_; }

  /// About what its contents take in memory.
  [[nodiscard]] std::uint64_t bytes() const;

  [[nodiscard]] std::uint64_t size() const override { return size_; }
  [[nodiscard]] double cells() const override { return cells_; }
  /// Reads the file again if it was closed.
  PendingMaze at(std::uint64_t number) override;
  void close() override { contents_.reset(); }

 private:
  /// Returns the hash of what it read.
  std::size_t read();

  std::string name_;
  std::string path_;
  InputOptions options_;
  std::optional<MazeFile> contents_;
  std::size_t hash_;
  std::uint64_t size_;
  double cells_ = 0;
};

}  // namespace mazemark
