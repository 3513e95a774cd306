#include "index.hpp"

#include <algorithm>
#include <cctype>
#include <filesystem>

#include "mazemark/errors.hpp"
#include "mazemark/rows.hpp"

namespace mazemark::corpus {
namespace {

/// The id goes into results as it stands, so it must have the shape of one of ours.
bool is_generated_id(std::string_view id) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 ||
           std::string_view("-_.:=/").find(static_cast<char>(c)) != std::string_view::npos;
  };
  const auto parts = split(id, "/");
  const auto starts_plainly = [](std::string_view part) {
    return !part.empty() && std::isalnum(static_cast<unsigned char>(part[0])) != 0;
  };
  return parts.size() >= 6 && std::ranges::all_of(id, is_plain) &&
         std::ranges::all_of(parts, starts_plainly) && to_whole(parts[4].substr(1));
}

}  // namespace

std::string checksum_text(const Instance& instance) {
  return fmt::format("x{:016x}", checksum_of(instance));
}

std::string index_header() {
  return fmt::format("maze,file,split,{},optimal_length,record,checksum\n", maze_header);
}

std::string index_row(const Maze& maze, const Place& place, std::optional<Cost> optimal) {
  return fmt::format("{},{},{},{},{},{},{}\n", maze.id, place.file, place.split, maze_columns(maze),
                     optimal ? to_string(*optimal, maze.instance.moves) : "",
                     place.record ? std::to_string(*place.record) : "",
                     checksum_text(maze.instance));
}

IndexReader::IndexReader(std::string path) : path_(std::move(path)), file_(path_) {
  // A file that is all one line has returns for line ends.
  if (std::getline(file_, line_).eof()) line_end_ = '\r';
  file_.clear();
  file_.seekg(0);
  while (!columns_.contains("maze") || !columns_.contains("file")) {
    if (!read_fields()) {
      throw InputError("{}: found no UTF-8 header with the columns maze and file", path_);
    }
    columns_.clear();
    for (std::size_t i = 0; i < fields_.size(); ++i) {
      std::string name = lower_case(trim(fields_[i], "\xEF\xBB\xBF\""));
      std::ranges::replace(name, ' ', '_');
      columns_.emplace(name, i);
    }
  }
  separators_ = line_.substr(line_.find_first_of(separators_), 1);
}

bool IndexReader::read_fields() {
  while (std::getline(file_, line_, line_end_)) {
    ++line_number_;
    if (trim(line_, " \r\",;\t|").empty()) continue;
    fields_ = split(line_, separators_);
    for (std::string_view& field : fields_) field = trim(field, " \r\"");
    return true;
  }
  return false;
}

std::string_view IndexReader::field(const std::string& column) const {
  const auto found = columns_.find(column);
  if (found == columns_.end() || found->second >= fields_.size()) {
    throw InputError("the column {} is missing", column);
  }
  const std::string_view text = fields_[found->second];
  const bool is_whole_with_point = text.ends_with(".0") || text.ends_with(",0");
  return is_whole_with_point ? text.substr(0, text.size() - 2) : text;
}

IndexEntry IndexReader::entry() const {
  const auto number = [&](const std::string& column) {
    return static_cast<int>(parse_whole(field(column), column, 0, max_side));
  };
  IndexEntry entry{std::string(field("maze")),
                   {std::string(field("file")), std::string(field("split"))},
                   checked_size(number("width"), number("height")),
                   {number("start_row"), number("start_col")},
                   {number("goal_row"), number("goal_col")},
                   parse_moves(field("moves")),
                   lower_case(field("checksum"))};
  if (!field("record").empty()) entry.place.record = parse_whole(field("record"), "record");
  if (!is_generated_id(entry.id)) throw InputError("'{}' is not a maze id", excerpt(entry.id));
  const std::filesystem::path file = std::filesystem::path(entry.place.file).lexically_normal();
  if (file.empty() || file.is_absolute() || *file.begin() == "..") {
    throw InputError("the file '{}' is not inside the corpus", excerpt(entry.place.file));
  }
  return entry;
}

std::optional<IndexEntry> IndexReader::next() {
  if (!read_fields()) return std::nullopt;
  try {
    return entry();
  } catch (const InputError& error) {
    throw InputError("{}: line {}: {}", path_, line_number_, error.what());
  }
}

}  // namespace mazemark::corpus
