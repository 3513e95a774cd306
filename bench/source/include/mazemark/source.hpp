// The mazes of a run, whether generated or read. They can be had by index, and as often as wanted.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <stop_token>
#include <string>
#include <vector>

#include "mazemark/filter.hpp"
#include "mazemark/origin.hpp"

namespace mazemark {

struct Maze {
  Origin origin;
  Instance instance;
  /// The maze had to pass this filter when it was generated.
  Filter filter{};
  std::optional<ScenarioFacts> scenario{};
  /// A scenario's family is the name of its folder.
  std::string family{};
  /// Other mazes have this very grid, so a solver's preparation of it is worth keeping.
  bool shares_grid = false;
  /// If its generator knows the start's region, only that is open here.
  std::shared_ptr<const Grid> region{};

  /// This is enough to build the maze again. A row has its origin, beside columns for its rules.
  [[nodiscard]] std::string id() const { return id_with_rules(to_string(origin), instance.moves); }
};

/// The checksum covers the walls, any terrain and the endpoints.
std::uint64_t checksum_of(const Instance& instance);
/// It starts with a letter, so spreadsheets leave it alone.
std::string checksum_text(const Instance& instance);

/// How to load a maze. A maze from a file heeds none of this.
struct LoadOptions {
  std::stop_token stop{};
  /// Earlier draws are passed over.
  std::uint64_t first_redraw = 0;
  /// If this is set, the maze is redrawn while it holds of the maze and its `canonical_hash`.
  std::function<bool(const Instance&, std::uint64_t)> is_taken{};
};

/// A maze that has its place in the plan but need not exist yet.
struct PendingMaze {
  std::uint64_t cells = 0;
  /// This is the costly part. It runs on any thread, while the source lives.
  std::function<Maze(const LoadOptions&)> load;
  std::uint64_t index = 0;
  /// It is one of many queries of a grid, and costs nothing to load.
  bool is_query = false;
};

/// What is known of some mazes before they are loaded.
struct Inventory {
  std::uint64_t mazes = 0;
  /// This counts the cells of all the mazes together.
  double cells = 0;
  std::set<Rules> moves{};
  /// The checksum covers all that was read, so that a changed input shows.
  std::uint64_t checksum = 0;
  /// This counts the cells of the largest maze that `add` has seen.
  std::uint64_t most_cells = 0;
  /// Every maze has this kind of ground, or a simpler one.
  Ground ground = Ground::flat;

  void add(const Maze& maze);
  /// A maze that its id decides need not be built to be counted.
  void add(std::string id, Size size, Rules rules, Ground its_ground,
           std::uint64_t its_checksum = 0);
};

/// Gives a group's mazes by number, to one thread at a time. Rising numbers are the quickest.
using GroupReader = std::function<PendingMaze(std::uint64_t number)>;

/// The mazes of one combination of settings, one file or one corpus.
struct MazeGroup {
  Inventory inventory;
  std::function<GroupReader()> open;
};

class Source {
 public:
  /// Holds the files that one pass over the source has open. The source must outlive it.
  class Reader {
   public:
    explicit Reader(const Source& source) : source_(&source) {}
    PendingMaze at(std::uint64_t index);

   private:
    const Source* source_;
    std::size_t part_ = 0;
    GroupReader group_;
  };

  void add(MazeGroup group);

  [[nodiscard]] const Inventory& inventory() const { return inventory_; }
  [[nodiscard]] std::uint64_t size() const { return inventory_.mazes; }
  /// Loads one maze. For many, a Reader is quicker.
  [[nodiscard]] Maze at(std::uint64_t index) const { return Reader(*this).at(index).load({}); }
  /// The share of all cells that lie in mazes before this one.
  [[nodiscard]] double share_before(std::uint64_t index) const;

  /// A worker on another machine needs these files.
  std::vector<std::string> files;
  /// The user should hear each of these before the work starts.
  std::vector<std::string> caveats;
  /// These tell how loose files were read, with one for each kind.
  std::vector<std::string> readings;

 private:
  struct Part {
    MazeGroup group;
    std::uint64_t first_index;
    double cells_before;
  };
  [[nodiscard]] std::size_t part_of(std::uint64_t index) const;

  std::vector<Part> parts_;
  Inventory inventory_;
};

/// A source of mazes that are already in memory.
Source source_of(std::vector<Maze> mazes);

}  // namespace mazemark
