// Splits share out generated mazes by two rules.
//
// A maze's place in the sweep picks its split, in a repeating pattern that keeps every share exact.
// So one maze at several densities stays together. A split also owns some of all walls, by their
// canonical hash, and a maze is redrawn until it has such walls.
//
// The splits train, validation and test own the same walls for ever, and each has maze numbers of
// its own. Any other split owns a range that follows from the shares.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace mazemark {

/// What a split is for. Stored mazes depend on these values.
enum class Purpose : std::uint8_t { train = 1, validation = 2, test = 3 };

/// Other names than the usual ones have none.
std::optional<Purpose> purpose_of(std::string_view split_name);

struct Split {
  /// The name is empty where there are no splits.
  std::string name;
  /// These are the split's places in the pattern, rising.
  std::vector<std::uint32_t> places{};
  /// Its hashes, modulo the pattern's length, start here. It owns as many as it has places.
  std::uint32_t first_hash = 0;
  std::optional<Purpose> purpose{};
};

class Splits {
 public:
  /// Reads "train=0.8,test=0.2", or "test" alone. Empty text gives one nameless split. Throws
  /// InputError.
  explicit Splits(std::string text = "");

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] const std::vector<Split>& all() const { return splits_; }

  [[nodiscard]] const Split& named(const std::string& name) const;
  [[nodiscard]] const Split& of_number(std::uint64_t number) const;
  /// How many of the mazes with lower numbers than this one belong to the split.
  [[nodiscard]] std::uint64_t count_below(const Split& split, std::uint64_t number) const;
  /// The number of the maze that has this many of its split's mazes below it.
  [[nodiscard]] std::uint64_t nth_number(const Split& split, std::uint64_t n) const;
  /// The number in the id of the maze that has this number in the sweep.
  [[nodiscard]] std::uint64_t number_in_id(std::uint64_t number) const;
  /// Whether some walls are not for every maze.
  [[nodiscard]] bool have_owners() const { return splits_.size() > 1 || splits_[0].purpose; }
  [[nodiscard]] bool owns(const Split& split, std::uint64_t canonical_hash) const;
  /// About this share of all walls is the split's.
  [[nodiscard]] double share_of_walls(const Split& split) const;
  /// Throws InputError if two splits would have the same mazes. A stored corpus may have such
  /// names.
  void require_distinct_purposes() const;

 private:
  std::string text_;
  std::vector<Split> splits_;
  /// This holds the index of a split for each place.
  std::vector<std::uint8_t> pattern_;
};

}  // namespace mazemark
