#include "path_sample.hpp"

namespace mazemark::solvers {

void PathSample::add(std::span<const TreeNode> tree) {
  const auto root = static_cast<std::uint32_t>(members_.size());
  for (const auto [vertex, parent, size, cost] : tree) {
    const auto own = static_cast<std::uint32_t>(members_.size());
    members_.push_back({vertex, root + parent, size, size, std::exchange(latest_[vertex], own)});
    paths_through_[vertex] += size;
    ++trees_with_[vertex];
  }
  size_ += tree.size();
}

/// A hub costs an entry for each vertex that it still serves, and those are in about as many trees.
float PathSample::merit_of(Vertex vertex) const {
  // A vertex that few trees hold would otherwise look good by chance.
  constexpr float doubt = 8;
  return static_cast<float>(paths_through_[vertex]) /
         (static_cast<float>(trees_with_[vertex]) + doubt);
}

Vertex PathSample::choose() {
  if (candidates_.empty()) {
    for (Vertex vertex = 0; vertex < latest_.size(); ++vertex) {
      if (paths_through_[vertex] > 0) candidates_.emplace(merit_of(vertex), vertex);
    }
  }
  // Merits go stale as paths are taken out, so each is worked out again when its turn comes.
  while (true) {
    const auto [merit, vertex] = candidates_.top();
    candidates_.pop();
    if (paths_through_[vertex] == 0) continue;
    if (merit_of(vertex) < merit) {
      candidates_.emplace(merit_of(vertex), vertex);
      continue;
    }
    for (std::uint32_t at = latest_[vertex]; at != none; at = members_[at].earlier) cut_off(at);
    return vertex;
  }
}

void PathSample::cut_off(std::uint32_t top) {
  const std::uint32_t paths = members_[top].paths;
  size_ -= paths;
  for (std::uint32_t at = top; paths > 0 && members_[at].parent != at;) {
    at = members_[at].parent;
    members_[at].paths -= paths;
    paths_through_[members_[at].vertex] -= paths;
  }
  for (std::uint32_t at = top; at < top + members_[top].size;) {
    Member& member = members_[at];
    at += member.paths == 0 ? member.size : 1;
    trees_with_[member.vertex] -= member.paths == 0 ? 0 : 1;
    paths_through_[member.vertex] -= std::exchange(member.paths, 0);
  }
}

}  // namespace mazemark::solvers
