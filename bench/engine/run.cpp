#include "mazemark/run.hpp"

#include <thread>

#include "pipeline.hpp"
#include "preparations.hpp"

namespace mazemark {
namespace {

class KeptOutcomes : public Sink::Batch {
 public:
  explicit KeptOutcomes(const std::function<void(const Outcome&)>& take) : take_(take) {}

  void add(const Outcome& outcome) override { outcomes_.push_back(outcome); }
  void commit() override {
    for (const Outcome& outcome : outcomes_) take_(outcome);
  }

 private:
  const std::function<void(const Outcome&)>& take_;
  std::vector<Outcome> outcomes_;
};

class LoadedMazes : public Sink::Batch {
 public:
  LoadedMazes(std::span<const PendingMaze> mazes,
              const std::function<void(std::uint64_t)>& in_order)
      : mazes_(mazes), in_order_(in_order) {}

  void add(const Outcome& /*outcome*/) override {}
  void commit() override {
    if (!in_order_) return;
    for (const PendingMaze& maze : mazes_) in_order_(maze.index);
  }

 private:
  std::span<const PendingMaze> mazes_;
  const std::function<void(std::uint64_t)>& in_order_;
};

/// What a thread keeps from maze to maze.
struct Desk {
  Desk(const Lineup& lineup, std::shared_ptr<Preparations> preparations)
      : referee(lineup, std::move(preparations)) {}

  Outcome outcome(std::uint64_t index, Maze maze, Results results) {
    const Features found = results.by_solver.empty() ? Features{}
                           : maze.shares_grid        ? features.of(maze.instance)
                                              : features_of(maze.instance, maze.region.get());
    return {index, std::move(maze), std::move(results), found};
  }

  Referee referee;
  FeatureCache features;
};

/// Judges the first maze, with all those after it that are queries of the same grid. Returns how
/// many.
std::size_t judge_next(std::span<const PendingMaze> pending, Desk& desk, JudgeOptions options,
                       Sink::Batch& batch) {
  const LoadOptions loading{options.stop};
  Maze first = pending[0].load(loading);
  options.shares_grid = first.shares_grid;
  if (!first.shares_grid) {
    Results results = desk.referee.judge(first.instance, options);
    batch.add(desk.outcome(pending[0].index, std::move(first), std::move(results)));
    return 1;
  }
  std::vector<Maze> mazes;
  std::vector<Instance> queries;
  for (std::size_t i = 0; i < pending.size() && (i == 0 || pending[i].is_query); ++i) {
    Maze maze = i == 0 ? first : pending[i].load(loading);
    if (maze.instance.grid != first.instance.grid || maze.instance.moves != first.instance.moves)
      break;
    queries.push_back(maze.instance);
    mazes.push_back(std::move(maze));
  }
  std::vector<Results> results(queries.size());
  desk.referee.judge(queries, options, results);
  for (std::size_t i = 0; i < mazes.size(); ++i)
    batch.add(desk.outcome(pending[i].index, std::move(mazes[i]), std::move(results[i])));
  return mazes.size();
}

}  // namespace

std::optional<bool> Outcome::agrees_with_published() const {
  if (!maze.scenario || !maze.scenario->published_cost) return std::nullopt;
  return mazemark::agrees_with_published(
      *maze.scenario->published_cost,
      results.optimal ? std::optional(results.optimal->value()) : std::nullopt);
}

std::unique_ptr<Sink::Batch> CallbackSink::start_batch() {
  return std::make_unique<KeptOutcomes>(take_);
}

unsigned available_cores() { return std::max(1U, std::thread::hardware_concurrency()); }

void run(const Source& source, const Lineup& lineup, Sink& sink, const std::stop_token& stop,
         const RunOptions& options) {
  lineup.require_support(source.inventory().moves, source.inventory().ground);
  const auto preparations = std::make_shared<Preparations>();
  const auto make_worker = [&]() -> Worker {
    return [&, desk = std::make_shared<Desk>(lineup, preparations)](
               std::span<const PendingMaze> mazes, const std::stop_token& halt) {
      auto batch = sink.start_batch();
      while (!mazes.empty()) {
        if (halt.stop_requested()) throw Stopped();
        const PendingMaze& first = mazes.front();
        // A whole batch of queries takes one turn.
        const std::uint64_t a_turn = options.selection.stride * (first.is_query ? mazes.size() : 1);
        const JudgeOptions turn{.turn = first.index / a_turn, .stop = halt};
        mazes = mazes.subspan(judge_next(mazes, *desk, turn, *batch));
        // Idle threads must not each keep the memory of a huge maze.
        if (first.cells * options.threads > options.cells_in_flight) desk->referee.release_memory();
      }
      return batch;
    };
  };
  process_in_order(source, options, stop, make_worker);
}

void load_all(const Source& source, const std::function<void(std::uint64_t, const Maze&)>& take,
              const std::function<void(std::uint64_t)>& in_order, const std::stop_token& stop,
              const RunOptions& options) {
  Worker worker = [&](std::span<const PendingMaze> mazes, const std::stop_token& halt) {
    const LoadOptions loading{halt};
    for (const PendingMaze& maze : mazes) {
      if (halt.stop_requested()) throw Stopped();
      take(maze.index, maze.load(loading));
    }
    return std::make_unique<LoadedMazes>(mazes, in_order);
  };
  process_in_order(source, options, stop, [&] { return worker; });
}

}  // namespace mazemark
