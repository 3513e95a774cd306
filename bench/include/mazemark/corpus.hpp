#pragma once

#include <string>
#include <vector>

#include "mazemark/pipeline.hpp"
#include "mazemark/sweep.hpp"

namespace mazemark {

std::vector<std::string> corpus_format_names();

struct CorpusRequest {
  std::string folder;
  std::string format = "text";
  /// No two mazes have the same walls, however they are turned or mirrored.
  bool unique = false;
  /// As in "train=0.8,test=0.2". Implies `unique`.
  std::string splits{};
  Parallelism parallelism{};
  bool force = false;
};

/// Returns how many mazes it wrote.
std::uint64_t write_corpus(const Sweep& sweep, const CorpusRequest& request,
                           const Listener& listener);

}  // namespace mazemark
