#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "mazemark/catalogue.hpp"
#include "mazemark/instance.hpp"
#include "mazemark/solution.hpp"

namespace mazemark {

/// Memory that one thread lends to search after search. Its contents are left over from the last.
class Scratch {
 public:
  /// Searches use each at most once at a time.
  enum class Use : std::uint8_t { marks, costs, trail, frontier };
  /// For a search with several; `n` is below 5, and 0 is `Use::frontier`.
  static Use nth_frontier(std::size_t n) {
    return static_cast<Use>(static_cast<std::size_t>(Use::frontier) + n);
  }

  /// Room for `count` values of a trivial type. The first `keep` values survive growth.
  template <class T>
  T* get(Use use, std::size_t count, std::size_t keep = 0) {
    return static_cast<T*>(bytes(use, count * sizeof(T), keep * sizeof(T)));
  }

  /// Maps the pages of the marks in advance, so that no solver is charged for going first.
  void prepare(Size size);

 private:
  struct Buffer {
    std::unique_ptr<std::byte[]> data;  // NOLINT(*-c-arrays): a vector would zero it
    std::size_t size = 0;
  };
  void* bytes(Use use, std::size_t size, std::size_t keep);

  std::array<Buffer, 8> buffers_;
};

inline constexpr std::uint64_t no_limit = UINT64_MAX;

struct SearchContext {
  Scratch& scratch;
  /// A search that would expand more cells than this gives up.
  std::uint64_t max_expanded = no_limit;
  /// When set, receives each cell as the search first marks it.
  std::vector<Cell>* trace = nullptr;
};

/// Each thread makes its own, so it may keep state between mazes.
using Solve = std::function<Solution(const Instance&, const SearchContext&)>;

/// What a solver promises under one kind of moves. The checker holds it to `lowest_cost`.
enum class Promise : std::uint8_t { unsupported, some_path, lowest_cost };

struct SolverKind {
  std::string name;
  std::string summary;
  std::vector<Parameter> parameters{};
  Promise with_four_moves = Promise::some_path;
  Promise with_eight_moves = Promise::unsupported;
  /// It always ends with a path or proof that there is none, unless it is given a budget.
  bool complete = true;
  std::uint64_t default_max_expanded = no_limit;
  std::function<Solve(const Arguments&)> make;

  [[nodiscard]] Promise promise(Moves moves) const {
    return moves == Moves::four ? with_four_moves : with_eight_moves;
  }
};

Catalogue<SolverKind> builtin_solvers();

}  // namespace mazemark
