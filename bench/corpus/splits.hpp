#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace mazemark::corpus {

/// Takes the same range of numbers from every group of settings. So each split has the same mix,
/// and one maze at several densities stays within one split.
struct Split {
  /// Empty for a corpus without splits.
  std::string name;
  std::uint64_t first = 0;
  std::uint64_t count = 0;
};

/// Shares out `count` by "train=0.8,test=0.2". Empty text gives one nameless split.
std::vector<Split> parse_splits(std::string_view text, std::uint64_t count);

}  // namespace mazemark::corpus
