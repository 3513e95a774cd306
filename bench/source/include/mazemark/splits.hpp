// Splits share out generated mazes by two rules that depend on nothing but the shares.
//
// A maze's number picks its split, in a repeating pattern that keeps every share exact. So one maze
// at several densities stays together, and a larger count only adds mazes. A split also owns a
// range of canonical hashes, and a maze is redrawn until its walls fall in it. So no seed, size or
// generator can put the same walls into two splits.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace mazemark {

struct Split {
  /// The name is empty where there are no splits.
  std::string name;
  /// These are the split's places in the pattern, rising.
  std::vector<std::uint32_t> places{};
  /// Its hashes, modulo the pattern's length, start here. It owns as many as it has places.
  std::uint32_t first_hash = 0;
};

class Splits {
 public:
  /// Reads "train=0.8,test=0.2". Empty text gives one nameless split. Throws InputError.
  explicit Splits(std::string text = "");

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] const std::vector<Split>& all() const { return splits_; }

  [[nodiscard]] const Split& named(const std::string& name) const;
  [[nodiscard]] const Split& of_number(std::uint64_t number) const;
  /// How many of the mazes with lower numbers than this one belong to the split.
  [[nodiscard]] std::uint64_t count_below(const Split& split, std::uint64_t number) const;
  /// The number of the maze that has this many of its split's mazes below it.
  [[nodiscard]] std::uint64_t nth_number(const Split& split, std::uint64_t n) const;
  [[nodiscard]] bool owns(const Split& split, std::uint64_t canonical_hash) const;
  [[nodiscard]] double share_of(const Split& split) const;

 private:
  std::string text_;
  std::vector<Split> splits_;
  /// This holds the index of a split for each place.
  std::vector<std::uint8_t> pattern_;
};

}  // namespace mazemark
