#pragma once

#include <chrono>
#include <cstdlib>
#include <functional>
#include <memory>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "mazemark/catalogue.hpp"
#include "mazemark/instance.hpp"
#include "mazemark/proof.hpp"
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

  /// Makes room for the marks of a grid in advance.
  void reserve(Size size);
  /// New memory has its pages mapped at once. This is all the time that that has taken, which a
  /// clock must leave out, or the solver that goes first would pay for the others.
  [[nodiscard]] std::chrono::nanoseconds time_spent_growing() const { return growing_; }
  /// A huge buffer is mapped only as it is used. This frees those, so that each solver pays alike.
  void release_huge_buffers();

  /// Gives `count` values whose bytes are all zero, and which the search must leave so.
  template <class T>
  T* zeroed(std::size_t count) {
    return static_cast<T*>(zeros(count * sizeof(T)));
  }

  /// Lays out the marks of a grid that has many queries. A search that wipes its own marks then
  /// spares the next one that work.
  void keep_marks_of(const std::shared_ptr<const Grid>& grid);
  [[nodiscard]] bool has_fresh_marks_of(const Grid& grid) const {
    return are_marks_fresh_ && kept_address_ == &grid && kept_edits_ == grid.edits() &&
           !kept_grid_.expired();
  }
  void note_marks_wiped() {
    are_marks_fresh_ = true;
    proof = nullptr;
  }

  /// A search of terrain may leave potentials here for `proves_lowest`. They can point into this
  /// memory, so they last only until the next search.
  Potentials proof;

 private:
  struct Buffer {
    std::unique_ptr<std::byte[]> data;  // NOLINT(*-c-arrays): a vector would zero it
    std::size_t size = 0;
  };
  void* bytes(Use use, std::size_t size, std::size_t keep);
  void* zeros(std::size_t size);

  std::array<Buffer, 8> buffers_;
  std::unique_ptr<void, void (*)(void*)> zeros_{nullptr, std::free};
  std::size_t zeros_size_ = 0;
  std::chrono::nanoseconds growing_{};
  std::weak_ptr<const Grid> kept_grid_;
  const Grid* kept_address_ = nullptr;
  std::uint32_t kept_edits_ = 0;
  bool are_marks_fresh_ = false;
};

inline constexpr std::uint64_t no_limit = UINT64_MAX;

/// What a solver works out once for a grid. All threads then read it, and none may change it.
class Prepared {
 public:
  virtual ~Prepared() = default;
  /// The memory that it holds, for the column `index_bytes`.
  [[nodiscard]] virtual std::uint64_t bytes() const = 0;
  /// Some preparations can tell the lowest cost to six places much sooner than a path, and give
  /// infinity if there is none. Nothing checks this figure.
  [[nodiscard]] virtual std::optional<double> rough_cost(const Instance& /*query*/,
                                                         Scratch& /*scratch*/) const {
    return std::nullopt;
  }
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
  /// This query and those that will follow it on the same grid, for a solver that takes many at
  /// once.
  std::span<const Instance> queue{};
};

/// Each thread makes its own, so it may keep state between mazes.
using Solve = std::function<Solution(const Instance&, const SearchContext&)>;

/// What a solver promises of its path. The checker holds it to `lowest_cost`, and to `fewest_moves`
/// where every move costs the same.
enum class Promise : std::uint8_t { unsupported, some_path, fewest_moves, lowest_cost };

/// How a search keeps the cells that wait, for the step player to show. A heap by f orders them by
/// the g plus the h of their events. A walker keeps none.
enum class Frontier : std::uint8_t { unknown, walker, stack, queue, wave, heap_by_f, heap_by_h };

struct SolverKind {
  std::string name;
  std::string summary;
  std::vector<Parameter> parameters{};
  Frontier frontier = Frontier::unknown;
  /// This is what its counts are of. Counts of different things cannot be ranked.
  std::string counted = "cells";
  /// These two are its promises under the plain rules.
  Promise with_four_moves = Promise::some_path;
  Promise with_eight_moves = Promise::unsupported;
  /// A solver that heeds every parameter of the rules sets this in their place.
  Promise with_any_rules = Promise::unsupported;
  /// This is its promise on terrain, under the rules that it takes on flat ground.
  Promise with_terrain = Promise::unsupported;
  /// It always ends with a path or proof that there is none, unless it is given a budget.
  bool complete = true;
  /// It gives the same path and counts each time that it meets a maze.
  bool repeatable = true;
  /// It shares code with `optimal_cost`, so the slower `lowest_cost` must judge it.
  bool uses_wave_kernel = false;
  /// If this is set and holds, the goal decides only where the search stops.
  std::function<bool(const Arguments&)> ignores_goal{};
  std::uint64_t default_max_expanded = no_limit;
  /// If this is set, it replaces the promise: a path costs at most this many times the lowest.
  std::function<double(const Arguments&, Rules)> bound{};
  /// If this is set, it is called once for each grid, before any search of it.
  std::function<std::shared_ptr<const Prepared>(const Grid&, Rules, const Arguments&)> prepare{};
  /// If this is set, `prepare` is only for the arguments that it holds of.
  std::function<bool(const Arguments&)> needs_preparing{};
  std::function<Solve(const Arguments&)> make;

  [[nodiscard]] Promise promise(Rules rules, Ground ground = Ground::flat) const;
};

bool prepares(const Choice<SolverKind>& solver);
bool ignores_goal(const Choice<SolverKind>& solver);

/// The most that this solver's path may cost, as a multiple of the lowest cost.
double bound_of(const Choice<SolverKind>& solver, Rules rules, Ground ground = Ground::flat);

Catalogue<SolverKind> builtin_solvers();

/// Names a built-in solver that finds the lowest cost on this maze, and is likely to be quick.
std::string_view default_solver(const Instance& maze);

}  // namespace mazemark
