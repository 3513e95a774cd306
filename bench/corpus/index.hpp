// index.csv. It has this name only once the corpus is whole.
#pragma once

#include <fstream>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "mazemark/cost.hpp"
#include "mazemark/mazes.hpp"

namespace mazemark::corpus {

inline constexpr const char* index_name = "index.csv";
inline constexpr const char* partial_suffix = ".partial";

/// It starts with a letter, so spreadsheets leave it alone.
std::string checksum_text(const Instance& instance);

/// Where a maze is stored.
struct Place {
  /// Relative to the corpus folder.
  std::string file;
  std::string split{};
  /// Its position, from 0, in a file that holds many.
  std::optional<std::uint64_t> record{};
};

std::string index_header();
std::string index_row(const Maze& maze, const Place& place, std::optional<Cost> optimal);

struct IndexEntry {
  std::string id;
  Place place;
  Size size;
  Cell start;
  Cell goal;
  Moves moves = Moves::four;
  std::string checksum;
};

/// Reads an index row by row, also after a spreadsheet has saved it.
class IndexReader {
 public:
  explicit IndexReader(std::string path);
  std::optional<IndexEntry> next();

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
  std::string separators_ = ",;\t|";
  std::vector<std::string_view> fields_;
  std::map<std::string, std::size_t> columns_;
};

}  // namespace mazemark::corpus
