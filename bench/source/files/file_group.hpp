#pragma once

#include "mazemark/inputs.hpp"

namespace mazemark {

/// The mazes of a file that belongs to no corpus.
class FileGroup {
 public:
  /// `path` is where the file of this id was found, and `bytes` are what it holds.
  FileGroup(const FileId& id, std::string path, std::string_view bytes, std::optional<Rules> moves);

  [[nodiscard]] const Inventory& inventory() const { return inventory_; }
  /// The contents are there until `forget_contents`.
  [[nodiscard]] const MazeFile& contents() const { return *contents_; }
  /// The number of the query on this line, if there is one.
  [[nodiscard]] std::optional<std::uint64_t> number_on(std::size_t line) const;
  /// About how much memory the contents take.
  [[nodiscard]] std::uint64_t bytes() const;
  /// Makes each reader read the file again.
  void forget_contents() { contents_.reset(); }

  [[nodiscard]] GroupReader open() const;

 private:
  [[nodiscard]] std::shared_ptr<const MazeFile> read(std::string_view bytes) const;
  [[nodiscard]] Inventory inventory_of(const MazeFile& file) const;
  [[nodiscard]] Maze maze_at(const MazeFile& file, std::uint64_t number) const;

  std::string name_;
  std::string path_;
  ReadOptions options_;
  std::optional<Rules> moves_;
  std::string folder_name_;
  std::shared_ptr<const MazeFile> contents_;
  Inventory inventory_;
  std::vector<std::size_t> lines_;
};

}  // namespace mazemark
