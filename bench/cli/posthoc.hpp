// A search as a trace for the Posthoc viewer (Zheng, Harabor and Wybrow, 2024).
#pragma once

#include "mazemark/instance.hpp"
#include "mazemark/trace.hpp"

namespace mazemark::cli {

class PosthocTrace : public Trace {
 public:
  explicit PosthocTrace(const Instance& maze);

  void push_back(const Event& event) override;
  /// The whole file. A search that found its goal gets an `end` event there.
  [[nodiscard]] std::string finish(bool is_found) &&;

 private:
  void add(std::string_view type, const Event& event);

  Instance maze_;
  std::string events_;
  Event at_goal_;
};

}  // namespace mazemark::cli
