#pragma once

#include <unordered_set>

#include "mazemark/source.hpp"

namespace mazemark {

/// Keeps any two mazes of a sweep from having the same walls, however they are turned. It must see
/// them in the source's order, so that which of two twins stays does not depend on the threads.
class Distinct {
 public:
  /// When no new walls can be found, the work can fail, or go on with new endpoints on old walls.
  enum class WhenWallsRunOut : std::uint8_t { fail, vary_endpoints };

  /// This is all that it needs to know of a maze. Any thread may work it out.
  struct Key {
    Key() = default;
    explicit Key(const Maze& maze);

    std::uint64_t redraws = 0;
    std::uint64_t walls = 0;
    std::uint64_t checksum = 0;
  };

  Distinct(const Source& source, std::stop_token stop, WhenWallsRunOut remedy = {})
      : source_(source), stop_(std::move(stop)), remedy_(remedy) {}

  /// If the maze with this index repeats an earlier one, this gives the maze that takes its place.
  std::optional<Maze> replacement(std::uint64_t index, const Key& key);

  /// If the walls have run out, this is how many different ones there were.
  [[nodiscard]] std::optional<std::size_t> walls_found() const { return walls_found_; }

 private:
  [[nodiscard]] bool is_taken(std::uint64_t walls, std::uint64_t checksum) const;
  void take(const Key& key);

  const Source& source_;
  std::stop_token stop_;
  WhenWallsRunOut remedy_;
  std::unordered_set<std::uint64_t> walls_;
  std::unordered_set<std::uint64_t> checksums_;
  std::optional<std::size_t> walls_found_;
};

}  // namespace mazemark
