#include "hubs.hpp"

#include <deque>
#include <numeric>

#include "mazemark/search/heap.hpp"
#include "path_sample.hpp"

namespace mazemark::solvers {
namespace {

/// Two of these can be added.
constexpr ShortWeight far_off = UINT32_MAX / 2;

/// Lists a tree so that each node is followed by its descendants, the largest branch first. In the
/// tree that it is given, each parent need only come before its children.
std::vector<TreeNode> in_preorder(std::vector<TreeNode>& tree) {
  std::vector<std::uint32_t> largest(tree.size());
  for (std::uint32_t node = tree.size(); node-- > 1;) {
    const std::uint32_t parent = tree[node].parent;
    tree[parent].size += tree[node].size;
    if (largest[parent] == 0 || tree[node].size > tree[largest[parent]].size)
      largest[parent] = node;
  }
  std::vector<TreeNode> ordered(tree.size());
  std::vector<std::uint32_t> places(tree.size());
  std::vector<std::uint32_t> ends(tree.size(), tree.size());
  for (std::uint32_t node = 0; node < tree.size(); ++node) {
    const auto [vertex, parent, size, cost] = tree[node];
    if (node > 0)
      places[node] = largest[parent] == node ? places[parent] + 1 : ends[parent] -= size;
    ends[node] = places[node] + size;
    ordered[places[node]] = {vertex, places[parent], size, cost};
  }
  return ordered;
}

class Labelling {
 public:
  Labelling(const Subgoals& subgoals, Moves moves, std::uint64_t most_entries)
      : subgoals_(subgoals),
        most_entries_(most_entries),
        graph_(subgoals.size()),
        labels_(subgoals.size()),
        arrivals_(subgoals.size()),
        costs_from_root_(subgoals.size(), far_off),
        is_hub_(subgoals.size()) {
    subgoals.for_each_pair(moves, [&](Vertex one, Vertex other, Length length) {
      graph_[one].push_back({other, short_weight_of(length, moves)});
      graph_[other].push_back({one, short_weight_of(length, moves)});
    });
  }

  /// Each round samples the paths that no hub covers yet, and covers most of that sample.
  std::optional<HubLabels> run() && {
    constexpr std::size_t trees_a_vertex = 16;
    constexpr std::size_t shrinkage = 3;
    std::vector<Vertex> roots(graph_.size());
    std::iota(roots.begin(), roots.end(), 0);
    // Any scrambled order will do, if it is always the same.
    std::ranges::sort(roots, {}, [](Vertex vertex) { return vertex * 2'654'435'761U; });
    for (; !roots.empty(); ++round_) {
      PathSample sample(graph_.size());
      auto next = roots.begin();
      for (; next != roots.end() && sample.size() < trees_a_vertex * graph_.size(); ++next) {
        sample.add(uncovered_tree(*next));
        if (is_too_costly()) return std::nullopt;
      }
      const std::size_t rest = next == roots.end() ? 0 : sample.size() / shrinkage;
      while (sample.size() > rest) {
        add_hub(sample.choose());
        if (is_too_costly()) return std::nullopt;
      }
      std::ranges::rotate(roots, next);
      std::erase_if(roots, [&](Vertex vertex) { return is_hub_[vertex]; });
    }
    return std::move(*this).packed();
  }

 private:
  struct Arc {
    Vertex to;
    ShortWeight weight;
  };
  struct Arrival {
    ShortWeight cost = far_off;
    std::uint32_t parent = 0;
  };

  [[nodiscard]] bool is_too_costly() const {
    constexpr std::uint64_t effort_an_entry = 450;
    // Labels that grow this fast at first would not fit in the end.
    constexpr std::uint64_t early_rounds = 6;
    const std::uint64_t allowed = most_entries_ * std::min(round_, early_rounds) / early_rounds;
    return trees_.size() > allowed || effort_ > effort_an_entry * allowed || is_too_far_;
  }

  /// Whether some hub already lies on a path from the root that is as cheap.
  bool is_covered(Vertex vertex, ShortWeight cost) {
    effort_ += labels_[vertex].size();
    return std::ranges::any_of(
        labels_[vertex].rbegin(), labels_[vertex].rend(),
        [&](HubLabels::Entry entry) { return costs_from_root_[entry.hub] + entry.cost <= cost; });
  }

  /// Dijkstra's search goes on from no vertex that is covered.
  std::vector<TreeNode> uncovered_tree(Vertex root) {
    constexpr std::uint64_t effort_of_heap = 30;
    for (const auto [hub, cost] : labels_[root]) costs_from_root_[hub] = cost;
    std::vector<TreeNode> tree;
    Heap heap(scratch_);
    touched_ = {root};
    arrivals_[root] = {0, 0};
    for (heap.push(Node{root}, 0); !heap.empty(); effort_ += effort_of_heap) {
      const auto cost = static_cast<ShortWeight>(heap.lowest_key());
      const auto vertex = static_cast<Vertex>(heap.pop());
      if (cost > arrivals_[vertex].cost || (vertex != root && is_covered(vertex, cost))) continue;
      is_too_far_ |= cost > HubLabels::dearest;
      if (is_too_far_) break;
      const auto own = static_cast<std::uint32_t>(tree.size());
      tree.push_back({vertex, arrivals_[vertex].parent, 1, cost});
      effort_ += graph_[vertex].size();
      for (const auto [to, weight] : graph_[vertex]) {
        if (cost + weight >= arrivals_[to].cost) continue;
        touched_.push_back(to);
        arrivals_[to] = {cost + weight, own};
        if (!is_hub_[to]) heap.push(Node{to}, cost + weight);
      }
    }
    for (const Vertex vertex : touched_) arrivals_[vertex] = {};
    for (const auto [hub, cost] : labels_[root]) costs_from_root_[hub] = far_off;
    return in_preorder(tree);
  }

  void add_hub(Vertex hub) {
    const auto root = static_cast<std::uint32_t>(trees_.size());
    for (const auto [vertex, parent, size, cost] : uncovered_tree(hub)) {
      const auto [row, col] = subgoals_.cell_of(vertex);
      labels_[vertex].push_back({hubs_, cost});
      trees_.push_back(
          {static_cast<std::uint16_t>(row), static_cast<std::uint16_t>(col), root + parent});
    }
    is_hub_[hub] = true;
    ++hubs_;
  }

  HubLabels packed() && {
    graph_ = {};
    HubLabels packed{.first_entries = {0},
                     .entries = {},
                     .waypoints = {},
                     .trees = {trees_.begin(), trees_.end()}};
    trees_ = {};
    packed.entries.reserve(packed.trees.size());
    for (auto& label : labels_) {
      packed.entries.insert(packed.entries.end(), label.begin(), label.end());
      packed.first_entries.push_back(packed.entries.size());
    }
    labels_ = {};
    // A vertex's entries are in the order of the trees.
    std::vector<std::uint32_t> next = packed.first_entries;
    packed.waypoints.resize(packed.trees.size());
    for (std::uint32_t place = 0; place < packed.trees.size(); ++place) {
      const auto [row, col, parent] = packed.trees[place];
      packed.waypoints[next[subgoals_.vertex_at({row, col})]++] = place;
    }
    return packed;
  }

  const Subgoals& subgoals_;
  std::uint64_t most_entries_;
  std::vector<std::vector<Arc>> graph_;
  std::vector<std::vector<HubLabels::Entry>> labels_;
  std::deque<HubLabels::Waypoint> trees_;
  std::vector<Arrival> arrivals_;
  std::vector<Vertex> touched_;
  std::vector<ShortWeight> costs_from_root_;
  std::vector<bool> is_hub_;
  Scratch scratch_;
  std::uint32_t hubs_ = 0;
  std::uint64_t round_ = 1;
  std::uint64_t effort_ = 0;
  bool is_too_far_ = false;
};

}  // namespace

std::optional<HubLabels> label_hubs(const Subgoals& subgoals, Moves moves,
                                    std::uint64_t most_entries) {
  return Labelling(subgoals, moves, most_entries).run();
}

}  // namespace mazemark::solvers
