// Works on batches of mazes in parallel and commits them in order, in bounded memory.
#pragma once

#include "mazemark/run.hpp"

namespace mazemark {

/// Fills one batch. Its token is stopped once the batch can no longer be committed.
using Worker = std::function<std::unique_ptr<Sink::Batch>(std::span<const PendingMaze>,
                                                          const std::stop_token&)>;

/// Each thread that gets a batch makes its own worker, and destroys it.
void process_in_order(const Source& source, const RunOptions& options, const std::stop_token& stop,
                      const std::function<Worker()>& make_worker);

}  // namespace mazemark
