// Chooses hubs by how many paths of a sample they lie on (after Delling, Goldberg, Pajor and
// Werneck, 2014).
#pragma once

#include <queue>
#include <span>

#include "subgoals.hpp"

namespace mazemark::solvers {

/// A tree lists its nodes so that each is followed by all its descendants.
struct TreeNode {
  Vertex vertex;
  /// The root is its own parent.
  std::uint32_t parent;
  /// This counts the node and its descendants.
  std::uint32_t size;
  std::uint32_t cost;
};

/// Each node of its trees stands for the path from the root.
class PathSample {
 public:
  explicit PathSample(std::size_t vertices)
      : paths_through_(vertices), latest_(vertices, none), trees_with_(vertices) {}

  void add(std::span<const TreeNode> tree);
  /// This counts the paths that no chosen hub lies on.
  [[nodiscard]] std::size_t size() const { return size_; }
  /// Chooses the next hub, and takes out the paths through it. Some path must be left.
  Vertex choose();

 private:
  static constexpr std::uint32_t none = UINT32_MAX;
  struct Member {
    Vertex vertex;
    std::uint32_t parent;
    std::uint32_t size;
    /// This many of the paths through it are left.
    std::uint32_t paths;
    /// The members of one vertex are linked, from the `latest_` back.
    std::uint32_t earlier;
  };

  [[nodiscard]] float merit_of(Vertex vertex) const;
  void cut_off(std::uint32_t top);

  std::vector<Member> members_;
  std::vector<std::uint32_t> paths_through_;
  std::vector<std::uint32_t> latest_;
  std::vector<std::uint32_t> trees_with_;
  std::priority_queue<std::pair<float, Vertex>> candidates_;
  std::size_t size_ = 0;
};

}  // namespace mazemark::solvers
