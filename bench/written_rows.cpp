#include "written_rows.hpp"

#include <algorithm>
#include <fstream>

#include "mazemark/rows.hpp"

namespace mazemark {
namespace {

constexpr std::size_t chunk_size = 1U << 15U;
constexpr std::size_t column_count = 21;
constexpr std::size_t solver_column = 13;
constexpr std::size_t status_column = 14;

}  // namespace

WrittenRows::WrittenRows(std::string path, const Manifest& manifest) : path_(std::move(path)) {
  if (!manifest.plan.contains("solver")) throw InputError("{} is not the result of a run", path_);
  for (const std::string_view solver : split(manifest.plan.at("solver"), ","))
    solvers_.emplace_back(solver);
  const auto header = line_at(0);
  if (!results_header().starts_with(header ? *header : std::string_view(buffer_.c_str()))) {
    throw InputError("{} does not start as run wrote it; has another program saved it?", path_);
  }
  if (header) bytes_ = header->size();
}

std::optional<std::string_view> WrittenRows::line_at(std::size_t offset) {
  for (std::size_t searched = offset;;) {
    const std::string_view unread = std::string_view(buffer_).substr(bytes_ - buffer_start_);
    const std::size_t end = unread.find('\n', searched);
    // After a power cut, blocks that never reached the disk read as zeros.
    if (unread.substr(0, end).find('\0', searched) != std::string_view::npos) return std::nullopt;
    if (end != std::string_view::npos) return unread.substr(offset, end + 1 - offset);

    buffer_.erase(0, bytes_ - buffer_start_);
    buffer_start_ = bytes_;
    searched = buffer_.size();
    std::ifstream file(path_, std::ios::binary);
    buffer_.resize(searched + chunk_size);
    file.seekg(static_cast<std::streamoff>(buffer_start_ + searched))
        .read(&buffer_[searched], chunk_size);
    if (!file && !file.eof()) throw InputError("cannot read {}", path_);
    buffer_.resize(searched + file.gcount());
    if (file.gcount() == 0) return std::nullopt;
  }
}

std::optional<std::string_view> WrittenRows::next_maze() {
  std::size_t length = 0;
  std::uint64_t failed = 0;
  std::string id;
  for (std::size_t i = 0; i < solvers_.size(); ++i) {
    const auto line = line_at(length);
    if (!line) return std::nullopt;
    const auto fields = split(*line, ",");
    if (i == 0) id = fields[0];
    if (fields.size() != column_count || fields[0] != id || fields[solver_column] != solvers_[i]) {
      throw InputError("{}: line {} is not as run wrote it; has the file been edited?", path_,
                       rows() + i + 2);
    }
    for (const Status status : {Status::invalid, Status::crashed})
      failed += fields[status_column] == to_string(status) ? 1 : 0;
    length += line->size();
  }
  const std::string_view maze = std::string_view(buffer_).substr(bytes_ - buffer_start_, length);
  bytes_ += length;
  ++mazes_;
  failed_rows_ += failed;
  last_id_ = std::move(id);
  return maze;
}

}  // namespace mazemark
