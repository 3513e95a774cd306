#pragma once

#include <atomic>
#include <chrono>
#include <optional>
#include <string_view>

#include "mazemark/mazes.hpp"

namespace mazemark {

/// What a generated maze is redrawn until. Each condition implies that it is solvable.
struct Filter {
  bool solvable = false;
  /// Both ends are included.
  std::optional<double> min_length{};
  std::optional<double> max_length{};
  /// Exactly one path is shortest.
  bool unique_path = false;
  /// How long one maze may take while passing seems hopeless.
  std::chrono::duration<double> patience{10};

  [[nodiscard]] bool is_active() const {
    return solvable || min_length || max_length || unique_path;
  }
  [[nodiscard]] bool passes(const Instance& instance) const;
  void describe(Plan& plan) const;
};

/// How often draws have passed one test, for one group of settings.
struct Odds {
  std::atomic<std::uint64_t> passes = 0;
  std::atomic<std::uint64_t> draws = 0;
};

/// The redrawing of one maze. Giving up depends on the clock, but which maze passes never does.
class Quest {
 public:
  /// `demand` completes "none of its draws ...".
  Quest(Odds& odds, std::chrono::duration<double> patience, std::string_view demand)
      : odds_(odds), patience_(patience), demand_(demand) {}

  void pass();
  /// Throws WorkError, with the pass rate, once there is no hope.
  void fail(const std::function<std::string()>& maze_id);

 private:
  Odds& odds_;
  std::chrono::duration<double> patience_;
  std::string_view demand_;
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
  std::uint64_t failures_ = 0;
};

}  // namespace mazemark
