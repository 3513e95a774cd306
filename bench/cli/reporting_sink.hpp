#pragma once

#include "mazemark/plan.hpp"

namespace mazemark::cli {

/// Says what went wrong, and gives the command that replays it.
std::string fault_report(const Maze& maze, const LineupPlan& lineup, const std::string& solver,
                         const Verdict& verdict);

/// Passes outcomes on to another sink, whose writes an interrupt then waits for. It logs each
/// failure with the command that replays it, and each published cost that is wrong.
class ReportingSink : public Sink {
 public:
  ReportingSink(Sink& sink, LineupPlan lineup) : sink_(sink), lineup_(std::move(lineup)) {}

  std::unique_ptr<Batch> start_batch() override;

 private:
  class ReportingBatch;

  Sink& sink_;
  LineupPlan lineup_;
};

}  // namespace mazemark::cli
