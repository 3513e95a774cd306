#pragma once

#include <cstdint>

namespace mazemark {

struct Tally {
  std::uint64_t rows = 0;
  /// These rows are `invalid` or `crashed`.
  std::uint64_t failed_rows = 0;
  /// These count the queries that have a published cost, and those where it is the lowest.
  std::uint64_t published = 0;
  std::uint64_t published_rightly = 0;

  void operator+=(const Tally& other) {
    rows += other.rows;
    failed_rows += other.failed_rows;
    published += other.published;
    published_rightly += other.published_rightly;
  }
};

}  // namespace mazemark
