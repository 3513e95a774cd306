// The one timing loop: every solver on one maze, then the reference search, then the checker.
#pragma once

#include <optional>

#include <vector>

#include "mazemark/checker.hpp"
#include "mazemark/lineup.hpp"

namespace mazemark {

struct Result {
  Solution solution;
  Verdict verdict;
  std::uint64_t time_ns = 0;
  /// Empty unless the lineup is traced.
  std::vector<Cell> trace{};
};

struct Results {
  std::optional<Cost> optimal;
  /// In the lineup's order.
  std::vector<Result> by_solver;
};

/// For one thread. The lineup must outlive it.
class Referee {
 public:
  explicit Referee(const Lineup& lineup);

  /// `turn` rotates which solver goes first, as that one meets the coldest cache.
  Results judge(const Instance& instance, std::uint64_t turn = 0);

  void release_memory() { scratch_ = {}; }

 private:
  Solution attempt(std::size_t solver, const Instance& instance, std::vector<Cell>* trace);

  const Lineup& lineup_;
  std::optional<Cost> (*reference_)(const Instance&, std::optional<Cost> known);
  std::vector<Solve> solves_;
  Scratch scratch_;
};

}  // namespace mazemark
