#include "reporting_sink.hpp"

#include <cmath>

#include "console.hpp"
#include "interrupt.hpp"
#include "mazemark/shell_words.hpp"

namespace mazemark::cli {
namespace {

bool agrees(double published, const Instance& instance, std::optional<Cost> optimal) {
  constexpr double tolerance = 0.006;  // Some scenarios round to two decimals.
  if (optimal) return std::abs(optimal->value() - published) <= tolerance;
  return published == 0 && instance.start != instance.goal;
}

std::string replay_command(const Maze& maze, const LineupPlan& lineup, const std::string& solver) {
  std::string command = fmt::format("{} solve --maze {} --moves {}", program_invocation_short_name,
                                    maze.id(), direction_count(maze.instance.moves));
  for (const auto& [name, value] : replay_settings(lineup, solver, true))
    command += fmt::format(" --{} {}", name, shell_quoted(value));
  return command;
}

}  // namespace

class ReportingSink::ReportingBatch : public Batch {
 public:
  explicit ReportingBatch(ReportingSink& owner)
      : owner_(owner), batch_(owner.sink_.start_batch()) {}

  void add(const Outcome& outcome) override {
    batch_->add(outcome);
    const auto& [index, maze, results] = outcome;
    if (maze.scenario && maze.scenario->published_cost) compare_published(maze, results.optimal);
    for (std::size_t i = 0; i < owner_.lineup_.solvers.size(); ++i) {
      const Verdict& verdict = results.by_solver[i].verdict;
      if (verdict.reason.empty()) continue;
      const std::string& solver = owner_.lineup_.solvers[i];
      warnings_.push_back(fmt::format("{}: {}: {}\n  Replay: {}", solver, to_string(verdict.status),
                                      verdict.reason,
                                      replay_command(maze, owner_.lineup_, solver)));
    }
  }

  void commit() override {
    const auto uninterrupted = defer_interrupt();
    batch_->commit();
    for (const std::string& warning : warnings_) log_warning(warning);
    owner_.published_ += published_;
    owner_.published_wrongly_ += published_wrongly_;
  }

 private:
  void compare_published(const Maze& maze, std::optional<Cost> optimal) {
    const double published = *maze.scenario->published_cost;
    ++published_;
    if (agrees(published, maze.instance, optimal)) return;
    ++published_wrongly_;
    warnings_.push_back(
        fmt::format("{}: the file's cost is {}, but {}", maze.id(), published,
                    optimal ? "the lowest is " + to_string(*optimal, maze.instance.moves)
                            : "there is no path"));
  }

  ReportingSink& owner_;
  std::unique_ptr<Batch> batch_;
  std::vector<std::string> warnings_;
  std::uint64_t published_ = 0;
  std::uint64_t published_wrongly_ = 0;
};

std::unique_ptr<Sink::Batch> ReportingSink::start_batch() {
  return std::make_unique<ReportingBatch>(*this);
}

void ReportingSink::log_published() const {
  if (published_ == 0) return;
  log_info(
      fmt::format("{} of {} published costs agree", published_ - published_wrongly_, published_));
}

}  // namespace mazemark::cli
