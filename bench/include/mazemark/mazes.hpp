// The mazes of a run, in plan order, whether generated or read.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "mazemark/instance.hpp"

namespace mazemark {

struct Maze {
  std::string id;
  Instance instance;
  /// As a scenario states it: 0 between different cells means unreachable.
  std::optional<double> published_cost{};
};

/// Covers the walls and the endpoints.
std::uint64_t checksum_of(const Instance& instance);

/// A maze that has its place in the plan but need not exist yet.
struct PendingMaze {
  std::uint64_t cells = 0;
  /// The costly part; runs on any thread.
  std::function<Maze()> load;
  std::uint64_t index = 0;
};

/// One group of settings, one file or one corpus.
class MazeGroup {
 public:
  MazeGroup() = default;
  MazeGroup(const MazeGroup&) = delete;
  MazeGroup& operator=(const MazeGroup&) = delete;
  virtual ~MazeGroup() = default;

  [[nodiscard]] virtual std::uint64_t size() const = 0;
  /// Of all its mazes together.
  [[nodiscard]] virtual double cells() const = 0;
  /// Called by one thread at a time, with rising numbers.
  virtual PendingMaze at(std::uint64_t number) = 0;
  /// Nothing more will be asked for.
  virtual void close() {}

  /// Every kind of moves that occurs.
  std::set<Moves> moves;
  /// Of all that was read, so that a changed input shows.
  std::uint64_t checksum = 0;

 protected:
  /// Takes a maze that was read into `moves` and `checksum`.
  void take_stock(const Maze& maze);
};

/// The settings that decide a run's rows, by option name.
using Plan = std::map<std::string, std::string>;

class Mazes {
 public:
  void add(std::shared_ptr<MazeGroup> group);

  [[nodiscard]] std::uint64_t size() const { return size_; }
  /// Called by one thread at a time, with rising indices.
  PendingMaze at(std::uint64_t index);
  /// The share of all cells that lie in mazes before this one.
  [[nodiscard]] double share_before(std::uint64_t index) const;

  Plan plan;
  /// Over all groups.
  std::set<Moves> moves;
  std::uint64_t checksum = 0;
  /// Every file that is read.
  std::vector<std::string> files;
  /// What the user should hear before the work starts, each once.
  std::vector<std::string> caveats;

 private:
  struct Part {
    std::shared_ptr<MazeGroup> group;
    std::uint64_t first_index;
    double cells_before;
  };
  [[nodiscard]] std::size_t part_of(std::uint64_t index) const;

  std::vector<Part> parts_;
  std::size_t current_part_ = 0;
  std::uint64_t size_ = 0;
  double cells_ = 0;
};

}  // namespace mazemark
