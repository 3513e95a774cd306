// A contraction hierarchy (Geisberger, Sanders, Schultes and Delling, 2008) of an undirected graph.
// Vertices are taken out one by one, and shortcuts keep the distances between those that are left.
#pragma once

#include <span>
#include <vector>

#include "subgoals.hpp"

namespace mazemark::solvers {

/// An index into a hierarchy's shortcuts, or 0 for an edge of the graph itself.
using Link = std::uint32_t;

struct Edge {
  Weight weight;
  Vertex to;
  Link link;
};

/// It stands for the link `first` from `from` to `middle`, and then the link `second`.
struct Shortcut {
  Vertex from;
  Vertex middle;
  Link first;
  Link second;
};

/// Its vertices are numbered in the order in which they were taken out.
struct Hierarchy {
  /// These are the graph's own numbers for them.
  std::vector<Vertex> order;
  /// The vertices from this one on were never taken out, and keep all their edges to each other.
  Vertex core = 0;
  std::vector<std::uint32_t> first_edges;
  std::vector<Edge> edges;
  std::vector<Shortcut> shortcuts;

  [[nodiscard]] std::span<const Edge> upward_from(Vertex vertex) const {
    return {edges.data() + first_edges[vertex], edges.data() + first_edges[vertex + 1]};
  }
  [[nodiscard]] std::uint64_t bytes() const {
    return std::span(first_edges).size_bytes() + std::span(edges).size_bytes() +
           std::span(shortcuts).size_bytes();
  }
};

/// Joins each subgoal to those in sight of it.
std::vector<std::vector<Edge>> graph_of(const Subgoals& subgoals, Moves moves);

/// The graph lists each edge at both its ends. Contraction stops when it has looked at `effort`
/// edges, so that its time is bounded and its result is the same on every machine.
Hierarchy contract(std::vector<std::vector<Edge>> graph, std::uint64_t effort);

}  // namespace mazemark::solvers
