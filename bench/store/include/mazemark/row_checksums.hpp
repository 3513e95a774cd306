#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace mazemark {

/// A running checksum of a CSV's rows, noted at even steps and at its end. So a CSV can be checked
/// against its manifest even when one of the two has got further than the other. Times are left
/// out, so the sums also fit a copy of the CSV from an earlier attempt.
class RowChecksums {
 public:
  /// `planned` is how many mazes the CSV will have.
  explicit RowChecksums(std::uint64_t planned = 0);
  /// Reads what `text` wrote. Throws InputError.
  RowChecksums(std::uint64_t planned, std::string_view text);

  void add(std::uint64_t hash_of_rows);

  [[nodiscard]] std::uint64_t mazes() const { return mazes_; }
  /// The checksum of the first so many mazes, if it was noted.
  [[nodiscard]] std::optional<std::uint32_t> after(std::uint64_t mazes) const;

  [[nodiscard]] std::string text() const;

 private:
  std::uint64_t step_;
  std::uint64_t mazes_ = 0;
  /// There is one for each step that has begun. The last one is still running.
  std::vector<std::uint32_t> sums_;
};

}  // namespace mazemark
