#pragma once

#include <cstdint>

namespace mazemark {

struct Tally {
  std::uint64_t rows = 0;
  /// These rows are `invalid` or `crashed`.
  std::uint64_t failed_rows = 0;

  void operator+=(const Tally& other) {
    rows += other.rows;
    failed_rows += other.failed_rows;
  }
};

}  // namespace mazemark
