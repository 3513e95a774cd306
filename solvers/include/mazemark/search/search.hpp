// Compiles one search loop for each movement, traced and not, and picks one per maze.
#pragma once

#include "mazemark/search/movement.hpp"
#include "mazemark/search/observer.hpp"

namespace mazemark::solvers {

/// Calls `search(movement, observer)`. Mark the search `noinline`: with all its compilations in one
/// function, a loop can run a tenth slower.
template <class Search>
Solution specialised(const Instance& maze, const SearchContext& context, Search search) {
  return observed(maze, context, [&](auto observer) {
    return with_movement<!decltype(observer)::is_watching>(
        maze.moves, [&](auto movement) { return search(movement, observer); });
  });
}

using mazemark::default_order;
using mazemark::Order;

/// Reads text such as "RDLU". Throws InputError.
Order parse_order(std::string_view text);
Parameter order_parameter();
Order order_in(const Arguments& arguments);

struct Move {
  Direction direction;
  Offset offset;
};

template <unsigned Count>
std::array<Move, Count> moves_on(Numbering grid, const Order& order = default_order) {
  std::array<Move, Count> moves{};
  for (unsigned i = 0; i < Count; ++i) moves[i] = {order[i], grid.offset(steps[order[i]])};
  return moves;
}

/// A Solve that calls `search(maze, context, order)`.
template <class Search>
auto with_order(Search search) {
  return [search](const Arguments& arguments) -> Solve {
    return
        [search, order = order_in(arguments)](const Instance& maze, const SearchContext& context) {
          return search(maze, context, order);
        };
  };
}

/// A Solve that calls `search(maze, context, order, movement, observer)`.
template <class Search>
auto ordered(Search search) {
  return with_order(
      [search](const Instance& maze, const SearchContext& context, const Order& order) {
        return specialised(maze, context, [&](auto movement, auto observer) {
          return search(maze, context, order, movement, observer);
        });
      });
}

/// `node_of` gives the Node of each item of a stack.
template <class Item, class NodeOf = std::identity>
Path path_through(std::span<Item> nodes, Numbering grid, NodeOf node_of = {}) {
  Path path(nodes.size());
  for (std::size_t i = 0; i < nodes.size(); ++i)
    path[i] = grid.cell(std::invoke(node_of, nodes[i]));
  return path;
}

}  // namespace mazemark::solvers
