#include "hierarchy.hpp"

#include <algorithm>
#include <functional>
#include <queue>

namespace mazemark::solvers {
namespace {

using Graph = std::vector<std::vector<Edge>>;
constexpr Weight unreached = UINT64_MAX;

/// Looks for the ways round a vertex that make shortcuts across it needless.
class WitnessSearch {
 public:
  explicit WitnessSearch(const Graph& graph) : graph_(graph), costs_(graph.size(), unreached) {}

  /// The targets are edges of `across`, with the heaviest last. Afterwards `cost_of` bounds the
  /// cost of each from the end of `source`.
  void run(Vertex across, const Edge& source, std::span<const Edge> targets) {
    constexpr int most_settled = 40;
    for (const Vertex vertex : touched_) costs_[vertex] = unreached;
    touched_ = {across, source.to};
    costs_[across] = costs_[source.to] = 0;
    heap_ = {{0, source.to}};
    for (int settled = 0; settled < most_settled && !heap_.empty();) {
      while (!targets.empty() && costs_[targets.back().to] <= source.weight + targets.back().weight)
        targets = targets.first(targets.size() - 1);
      if (targets.empty()) return;
      std::ranges::pop_heap(heap_, std::greater());
      const auto [cost, vertex] = heap_.back();
      heap_.pop_back();
      const Weight bound = source.weight + targets.back().weight;
      if (cost >= bound) return;
      if (cost > costs_[vertex]) continue;
      ++settled;
      relax(vertex, bound);
    }
  }

  [[nodiscard]] Weight cost_of(Vertex vertex) const { return costs_[vertex]; }
  [[nodiscard]] std::uint64_t effort() const { return effort_; }

 private:
  void relax(Vertex vertex, Weight bound) {
    constexpr std::uint64_t effort_of_heap = 12;
    const Weight so_far = costs_[vertex];
    effort_ += graph_[vertex].size() + effort_of_heap;
    for (const Edge& edge : graph_[vertex]) {
      const Weight cost = so_far + edge.weight;
      if (cost > bound || cost >= costs_[edge.to]) continue;
      if (costs_[edge.to] == unreached) touched_.push_back(edge.to);
      costs_[edge.to] = cost;
      heap_.emplace_back(cost, edge.to);
      std::ranges::push_heap(heap_, std::greater());
      effort_ += effort_of_heap;
    }
  }

  const Graph& graph_;
  std::vector<Weight> costs_;
  std::vector<Vertex> touched_;
  std::vector<std::pair<Weight, Vertex>> heap_;
  std::uint64_t effort_ = 0;
};

class Contraction {
 public:
  explicit Contraction(Graph graph)
      : graph_(std::move(graph)), witnesses_(graph_), levels_(graph_.size()) {
    hierarchy_.shortcuts.emplace_back();
  }

  Hierarchy run(std::uint64_t effort) && {
    using Entry = std::pair<float, Vertex>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
    for (Vertex vertex = 0; vertex < graph_.size(); ++vertex)
      queue.emplace(witnesses_.effort() < effort / 2 ? priority_of(vertex) : 0, vertex);
    // Priorities go stale as neighbours leave, so each is worked out again when its turn comes.
    while (!queue.empty() && witnesses_.effort() < effort) {
      const Vertex vertex = queue.top().second;
      queue.pop();
      if (const float now = priority_of(vertex); !queue.empty() && now > queue.top().first) {
        queue.emplace(now, vertex);
      } else {
        take_out(vertex);
      }
    }
    hierarchy_.core = static_cast<Vertex>(hierarchy_.order.size());
    for (; !queue.empty(); queue.pop()) hierarchy_.order.push_back(queue.top().second);
    std::sort(hierarchy_.order.begin() + hierarchy_.core, hierarchy_.order.end());
    prune();
    renumber();
    return std::move(hierarchy_);
  }

 private:
  /// It also finds the pairs of the vertex's edges that need a shortcut.
  float priority_of(Vertex vertex) {
    std::vector<Edge>& edges = graph_[vertex];
    std::ranges::sort(edges, {}, [](const Edge& edge) { return std::pair(edge.weight, edge.to); });
    needed_.clear();
    for (std::size_t count = 1; count < edges.size(); ++count) {
      const Edge& source = edges[count];
      const auto targets = std::span(edges).first(count);
      witnesses_.run(vertex, source, targets);
      for (const Edge& target : targets) {
        if (witnesses_.cost_of(target.to) > source.weight + target.weight)
          needed_.emplace_back(source, target);
      }
    }
    constexpr float weight_of_growth = 4;
    return static_cast<float>(levels_[vertex]) + weight_of_growth *
                                                     static_cast<float>(needed_.size()) /
                                                     static_cast<float>(edges.size() + 1);
  }

  void take_out(Vertex vertex) {
    hierarchy_.order.push_back(vertex);
    for (const Edge& edge : graph_[vertex]) {
      std::erase_if(graph_[edge.to], [&](const Edge& back) { return back.to == vertex; });
      levels_[edge.to] = std::max(levels_[edge.to], levels_[vertex] + 1);
    }
    for (const auto& [one, other] : needed_) {
      const auto link = static_cast<Link>(hierarchy_.shortcuts.size());
      hierarchy_.shortcuts.push_back({one.to, vertex, one.link, other.link});
      connect(one.to, {one.weight + other.weight, other.to, link});
      connect(other.to, {one.weight + other.weight, one.to, link});
    }
  }

  void connect(Vertex from, Edge edge) {
    const auto old = std::ranges::find(graph_[from], edge.to, &Edge::to);
    if (old == graph_[from].end()) return graph_[from].push_back(edge);
    *old = edge;
  }

  /// An upward edge is needless if two other edges go the same way as cheaply.
  void prune() {
    std::vector<Weight> direct(graph_.size(), unreached);
    std::vector<bool> is_needless(graph_.size());
    for (const Vertex vertex : std::span(hierarchy_.order).first(hierarchy_.core)) {
      std::vector<Edge>& edges = graph_[vertex];
      for (const Edge& edge : edges) direct[edge.to] = edge.weight;
      for (const Edge& edge : edges) {
        for (const Edge& next : graph_[edge.to]) {
          if (direct[next.to] == unreached) continue;
          if (edge.weight + next.weight <= direct[next.to]) is_needless[next.to] = true;
          if (direct[next.to] + next.weight <= edge.weight) is_needless[edge.to] = true;
        }
      }
      std::erase_if(edges, [&](const Edge& edge) {
        const bool goes = is_needless[edge.to];
        direct[edge.to] = unreached;
        is_needless[edge.to] = false;
        return goes;
      });
    }
  }

  void renumber() {
    std::vector<Vertex> ranks(graph_.size());
    for (Vertex rank = 0; rank < ranks.size(); ++rank) ranks[hierarchy_.order[rank]] = rank;
    hierarchy_.first_edges = {0};
    for (const Vertex vertex : hierarchy_.order) {
      for (const Edge& edge : graph_[vertex])
        hierarchy_.edges.push_back({edge.weight, ranks[edge.to], edge.link});
      hierarchy_.first_edges.push_back(static_cast<std::uint32_t>(hierarchy_.edges.size()));
    }
    for (Shortcut& shortcut : std::span(hierarchy_.shortcuts).subspan(1))
      shortcut = {ranks[shortcut.from], ranks[shortcut.middle], shortcut.first, shortcut.second};
  }

  /// A vertex that has been taken out keeps the edges that it had then, which all lead upwards.
  Graph graph_;
  WitnessSearch witnesses_;
  std::vector<std::uint32_t> levels_;
  std::vector<std::pair<Edge, Edge>> needed_;
  Hierarchy hierarchy_;
};

}  // namespace

Graph graph_of(const Subgoals& subgoals, Moves moves) {
  Graph graph(subgoals.size());
  subgoals.for_each_pair(moves, [&](Vertex one, Vertex other, Length length) {
    graph[one].push_back({length.weight(), other, 0});
    graph[other].push_back({length.weight(), one, 0});
  });
  return graph;
}

Hierarchy contract(Graph graph, std::uint64_t effort) {
  return Contraction(std::move(graph)).run(effort);
}

}  // namespace mazemark::solvers
