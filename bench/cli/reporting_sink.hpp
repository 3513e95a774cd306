#pragma once

#include "mazemark/plan.hpp"

namespace mazemark::cli {

/// Passes outcomes on to another sink, whose writes an interrupt then waits for. It logs each
/// failure with the command that replays it, and each published cost that is wrong.
class ReportingSink : public Sink {
 public:
  ReportingSink(Sink& sink, LineupPlan lineup) : sink_(sink), lineup_(std::move(lineup)) {}

  std::unique_ptr<Batch> start_batch() override;
  /// Logs how many published costs agree, if there were any.
  void log_published() const;

 private:
  class ReportingBatch;

  Sink& sink_;
  LineupPlan lineup_;
  std::uint64_t published_ = 0;
  std::uint64_t published_wrongly_ = 0;
};

}  // namespace mazemark::cli
