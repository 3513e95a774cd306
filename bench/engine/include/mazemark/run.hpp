// A run takes mazes from a source, has a lineup solve them on many threads, and gives the checked
// results to a sink in the source's order. It holds only a bounded number of mazes at once.
#pragma once

#include <functional>
#include <memory>
#include <stop_token>

#include "mazemark/features.hpp"
#include "mazemark/referee.hpp"
#include "mazemark/source.hpp"

namespace mazemark {

/// One maze with every solver's result.
struct Outcome {
  /// This is the maze's index in its source.
  std::uint64_t index = 0;
  Maze maze;
  Results results;
  /// A run with no solver leaves these at zero.
  Features features{};

  /// This is empty unless the maze is a query with a published cost.
  [[nodiscard]] std::optional<bool> agrees_with_published() const;
};

/// Takes outcomes in batches, so that its costly work, such as making text, runs in parallel.
class Sink {
 public:
  class Batch {
   public:
    virtual ~Batch() = default;
    /// Calls come in order within a batch, but many batches are filled at once.
    virtual void add(const Outcome& outcome) = 0;
    /// Batches are committed one at a time and in order.
    virtual void commit() = 0;
  };

  virtual ~Sink() = default;
  /// Any thread may call this.
  virtual std::unique_ptr<Batch> start_batch() = 0;
};

/// A sink that hands whole outcomes to a function, one at a time and in order.
class CallbackSink : public Sink {
 public:
  explicit CallbackSink(std::function<void(const Outcome&)> take) : take_(std::move(take)) {}
  std::unique_ptr<Batch> start_batch() override;

 private:
  std::function<void(const Outcome&)> take_;
};

/// Every `stride`-th maze from `first`.
struct Selection {
  std::uint64_t first = 0;
  std::uint64_t stride = 1;

  [[nodiscard]] std::uint64_t count_in(std::uint64_t total) const {
    return first < total ? (total - first - 1) / stride + 1 : 0;
  }
};

struct Progress {
  std::uint64_t done = 0;
  std::uint64_t total = 0;
  /// The share of the work that is done is counted in cells.
  double share = 0;
};

/// The cores of this machine. A batch scheduler may grant a process fewer.
unsigned available_cores();

struct RunOptions {
  /// The calling thread is one of these. The others end with the run.
  unsigned threads = available_cores();
  /// Fewer mazes are worked on at once where they would hold more cells than this.
  std::uint64_t cells_in_flight = 1U << 28U;
  Selection selection{};
  /// This is called at the start and after each commit, never from two threads at once.
  std::function<void(const Progress&)> on_progress{};
};

/// A request to stop lets searches that are under way end, commits no further batch, and throws
/// Stopped. After any other exception, the sink has every batch before the one that failed.
void run(const Source& source, const Lineup& lineup, Sink& sink, const std::stop_token& stop = {},
         const RunOptions& options = {});

/// Loads every maze as `run` does, but searches none. Many threads call `take` at once. Afterwards
/// each index is given to `in_order`, if there is one, in order.
void load_all(const Source& source, const std::function<void(std::uint64_t, const Maze&)>& take,
              const std::function<void(std::uint64_t)>& in_order, const std::stop_token& stop = {},
              const RunOptions& options = {});

}  // namespace mazemark
