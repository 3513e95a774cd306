// Dijkstra's algorithm where a move costs what its cell does, from whichever side it comes. The
// first way to a cell is then the cheapest, as in a breadth-first search. Cells wait in buckets no
// wider than the least cost (Dinitz, 1978), so a whole bucket can be sorted and taken up at once.
#pragma once

#include "mazemark/search/search.hpp"

namespace mazemark::solvers {

/// It gives the very path and counts that `best_first` does, in about a third of the time.
class CellSearch {
 public:
  static bool takes(const Instance& maze);

  Solution operator()(const Instance& maze, const SearchContext& context, const Order& order);

 private:
  struct Arrival {
    Node node;
    double cost;
  };
  using Bucket = std::vector<Arrival>;

  template <class Policy>
  Solution search(const Instance& maze, const SearchContext& context, const Order& order,
                  Policy movement);
  std::span<const Arrival> sorted(Bucket& bucket, double per_cost);

  /// These keep their memory from one maze to the next.
  std::vector<Bucket> ring_;
  Bucket arrivals_;
  Bucket in_order_;
  std::vector<std::uint32_t> places_;
};

}  // namespace mazemark::solvers
