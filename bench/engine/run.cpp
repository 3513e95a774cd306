#include "mazemark/run.hpp"

#include <sched.h>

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

}  // namespace

std::unique_ptr<Sink::Batch> CallbackSink::start_batch() {
  return std::make_unique<KeptOutcomes>(take_);
}

unsigned available_cores() {
  // A batch scheduler grants some of a machine's cores, and hardware_concurrency counts them all.
  cpu_set_t granted;
  if (::sched_getaffinity(0, sizeof granted, &granted) == 0) return CPU_COUNT(&granted);
  return std::max(1U, std::thread::hardware_concurrency());
}

void run(const Source& source, const Lineup& lineup, Sink& sink, const std::stop_token& stop,
         const RunOptions& options) {
  lineup.require_support(source.inventory().moves);
  const auto preparations = std::make_shared<Preparations>();
  const auto make_worker = [&]() -> Worker {
    return [&, referee = std::make_shared<Referee>(lineup, preparations)](
               std::span<const PendingMaze> mazes, const std::stop_token& halt) {
      auto batch = sink.start_batch();
      const Loading loading{halt};
      for (const PendingMaze& pending : mazes) {
        if (halt.stop_requested()) throw Stopped();
        Maze maze = pending.load(loading);
        Results results =
            referee->judge(maze.instance, {.turn = pending.index / options.selection.stride,
                                           .shares_grid = maze.shares_grid,
                                           .stop = halt});
        batch->add({pending.index, std::move(maze), std::move(results)});
        // Idle threads must not each keep the memory of a huge maze.
        if (pending.cells * options.threads > options.cells_in_flight) referee->release_memory();
      }
      return batch;
    };
  };
  process_in_order(source, options, stop, make_worker);
}

}  // namespace mazemark
