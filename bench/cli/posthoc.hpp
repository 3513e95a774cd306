// A search as a trace for the Posthoc viewer (Zheng, Harabor and Wybrow, 2024).
#pragma once

#include <fmt/format.h>

#include <functional>

#include "mazemark/instance.hpp"
#include "mazemark/trace.hpp"

namespace mazemark::cli {

class PosthocTrace : public Trace {
 public:
  /// The file is handed to `write` a piece at a time.
  PosthocTrace(const Instance& maze, std::function<void(std::string_view)> write);

  void push_back(const Event& event) override;
  /// A search that found its goal gets an `end` event there, with the path's cost.
  void finish(std::optional<Cost> cost);

 private:
  void add(std::string_view type, const Event& event);
  void flush();

  Instance maze_;
  std::function<void(std::string_view)> write_;
  fmt::memory_buffer text_;
  std::uint64_t bytes_written_ = 0;
  std::string_view separator_ = "\n";
  Event at_goal_;
};

}  // namespace mazemark::cli
