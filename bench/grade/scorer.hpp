// Turns one program's runs into its marks. Outputs are kept only until its convention is settled,
// so the memory does not grow with the suite.
#pragma once

#include "convention.hpp"
#include "mazemark/exam.hpp"

namespace mazemark {

inline bool is_timeout(const Attempt& attempt) { return attempt.verdict.fault == Fault::no_answer; }

class Scorer {
 public:
  Scorer(const Assignment& assignment, const std::vector<TestCase>& suite)
      : assignment_(assignment), suite_(suite), results_(suite.size()) {}

  /// Takes the run of the case with this index.
  void add(std::size_t index, Finish run);
  /// Gives the marks, with the smallest failure as it is in the suite.
  Marks finish();
  /// After `finish`, this judges a run on any other maze as those of the suite were judged.
  [[nodiscard]] Attempt judge(Finish run, const Instance& maze) const;

 private:
  struct Result {
    std::optional<Cost> lowest;
    /// This is empty for a pass.
    std::string reason;
    std::string sign;
    /// Its output ends with the number of a shortest path's moves or cells.
    bool gives_length = false;
  };

  void settle();
  void record(std::size_t index, const Finish& run);
  void accept_no_path_sign();
  [[nodiscard]] bool shows_a_search() const;
  [[nodiscard]] std::string why_no_marks() const;

  const Assignment& assignment_;
  const std::vector<TestCase>& suite_;
  std::vector<std::pair<std::size_t, Finish>> unread_;
  std::size_t unread_bytes_ = 0;
  std::optional<Convention> convention_;
  std::string no_path_sign_;
  /// A case that was not run has none.
  std::vector<std::optional<Result>> results_;
  /// These are the best failures to show. A sign for "no path" may yet excuse the second.
  std::optional<Attempt> solvable_failure_;
  std::optional<Attempt> unsolvable_failure_;
};

}  // namespace mazemark
