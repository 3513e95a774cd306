// index.csv, which has a row for each maze of a corpus.
#pragma once

#include <fstream>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "mazemark/cost.hpp"
#include "mazemark/source.hpp"

namespace mazemark::corpus {

inline constexpr const char* index_name = "index.csv";
/// Each split's folder has a copy of its own rows, so that it can be read when it is moved away.
inline constexpr const char* split_index_name = "split.csv";

/// Where a maze is stored.
struct Place {
  /// The path is relative to the corpus's folder.
  std::string file;
  std::string split{};
  /// This is the maze's position, from 0, in a file that holds many.
  std::optional<std::uint64_t> record{};
};

std::string index_header();
std::string index_row(const Maze& maze, const Place& place, std::optional<Cost> optimal);

struct IndexEntry {
  Origin id;
  Place place;
  Size size;
  Cell start;
  Cell goal;
  Rules moves;
  std::string checksum;
  /// The entry's line starts at this byte.
  std::uint64_t offset = 0;
  bool has_terrain = false;
};

/// Whether the file exists and has the columns that only our indexes have.
bool has_index_header(const std::string& path);

/// Reads an index row by row, also after a spreadsheet has saved it.
class IndexReader {
 public:
  explicit IndexReader(std::string path);
  [[nodiscard]] bool has_column(const std::string& name) const { return columns_.contains(name); }
  std::optional<IndexEntry> next();
  /// Makes the entry with this offset the next.
  void seek(std::uint64_t offset);

 private:
  /// Moves to the next line that is not blank.
  bool read_fields();
  [[nodiscard]] std::string_view field(const std::string& column) const;
  [[nodiscard]] IndexEntry entry() const;

  std::string path_;
  std::ifstream file_;
  char line_end_ = '\n';
  std::size_t line_number_ = 0;
  std::string line_;
  std::uint64_t line_offset_ = 0;
  std::uint64_t next_offset_ = 0;
  std::string separators_ = ",;\t|";
  std::vector<std::string_view> fields_;
  std::map<std::string, std::size_t> columns_;
};

}  // namespace mazemark::corpus
