#pragma once

#include <functional>
#include <memory>
#include <stop_token>
#include <string>
#include <vector>

#include "mazemark/catalogue.hpp"
#include "mazemark/instance.hpp"
#include "mazemark/solution.hpp"
#include "mazemark/trace.hpp"

namespace mazemark {

/// Memory that one thread lends to search after search. Its contents are left over from the last.
class Scratch {
 public:
  /// Searches use each at most once at a time.
  enum class Use : std::uint8_t { marks, costs, trail, frontier };
  /// A search may have several frontiers. `n` is below 5, and 0 is `Use::frontier`.
  static Use nth_frontier(std::size_t n) {
    return static_cast<Use>(static_cast<std::size_t>(Use::frontier) + n);
  }

  /// Gives room for `count` values of a trivial type. The first `keep` values survive growth.
  template <class T>
  T* get(Use use, std::size_t count, std::size_t keep = 0) {
    return static_cast<T*>(bytes(use, count * sizeof(T), keep * sizeof(T)));
  }

  /// Maps the pages of the marks in advance, so that no solver is charged for going first.
  void reserve(Size size);

 private:
  struct Buffer {
    std::unique_ptr<std::byte[]> data;  // NOLINT(*-c-arrays): a vector would zero it
    std::size_t size = 0;
  };
  void* bytes(Use use, std::size_t size, std::size_t keep);

  std::array<Buffer, 8> buffers_;
};

inline constexpr std::uint64_t no_limit = UINT64_MAX;

/// What a solver works out once for a grid. All threads then read it, and none may change it.
class Prepared {
 public:
  virtual ~Prepared() = default;
  /// The memory that it holds, for the column `index_bytes`.
  [[nodiscard]] virtual std::uint64_t bytes() const = 0;
};

struct SearchContext {
  Scratch& scratch;
  /// A search that would expand more cells than this gives up.
  std::uint64_t max_expanded = no_limit;
  /// The search sends its events here, unless this is null.
  Trace* trace = nullptr;
  /// This is what the solver's own `prepare` made of the grid, or null if it has none.
  const Prepared* prepared = nullptr;
  /// A solver that waits on something may heed this, and throw Stopped.
  std::stop_token stop{};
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
  /// It gives the same path and counts each time that it meets a maze.
  bool repeatable = true;
  /// It shares code with `optimal_cost`, so the slower `lowest_cost` must judge it.
  bool uses_wave_kernel = false;
  std::uint64_t default_max_expanded = no_limit;
  /// If this is set, it is called once for each grid, before any search of it.
  std::function<std::shared_ptr<const Prepared>(const Grid&, Moves, const Arguments&)> prepare{};
  std::function<Solve(const Arguments&)> make;

  [[nodiscard]] Promise promise(Moves moves) const {
    return moves == Moves::four ? with_four_moves : with_eight_moves;
  }
};

Catalogue<SolverKind> builtin_solvers();

}  // namespace mazemark
